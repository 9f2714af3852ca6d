#pragma once

#include "model/symmetry/reference.h"
#include "render/plots/voxel_plots.h"

namespace fourtran {

/// The policy's answer to a moved scene, beside the one that symmetry predicts from the reference.
struct HandTrial {
  std::shared_ptr<const Reference> reference;
  Outcome outcome;
  /// f(g·x) and g·f(x). If the policy's pick is far from the predicted one, the first's place follows the latter.
  std::shared_ptr<const Answer> actual;
  std::shared_ptr<const Answer> predicted;

  /// These may wait for another process, and throw InputError.
  static HandTrial of(std::shared_ptr<const Reference> reference, const Scene& pinned,
                      std::shared_ptr<const Answer> answer, const std::stop_token& stop = {});
  /// The two rotation maps and their difference, at `point` or else at the predicted action. Empty if either lacks the
  /// phase.
  PlotRow maps(Phase phase, const Lens& lens, const std::optional<Point>& point = {}) const;
};

/// The gripper's poses, by phase, that symmetry predicts once `pinned` has become `scene`.
std::array<std::optional<Pose>, 2> predictedPoses(const Reference& reference, const Scene& pinned, const Scene& scene);

}  // namespace fourtran
