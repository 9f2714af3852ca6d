#pragma once

#include "model/policy/decision.h"
#include "model/symmetry/part.h"

namespace fourtran {

/// What a policy is held to.
struct Tolerances {
  /// On a field's relative error, where voxels go to voxels.
  double lattice = 1e-4;
  /// On the same around the modes, anywhere else.
  double field = 0.05;
  /// On the gap between an action and its symmetric answer: the median, and the 95th percentile.
  PoseGap median{0.002, radians(2)};
  PoseGap tail{0.010, radians(10)};

  /// For a field of this type, by PyTorch's name.
  static double latticeFor(std::string_view type) { return type.ends_with("float16") ? 0.02 : Tolerances().lattice; }
  /// From the policy's group, its arithmetic and its declared resolution, or else its field's voxels and bins. One that
  /// acts no finer than its voxels may differ by half as much again as the input `picked` does when it is resampled.
  static Tolerances of(const Policy& policy, const Decision& decision, const Part& picked);
};

/// Those that the user has set in their place.
struct ChosenTolerances {
  std::optional<double> lattice;
  std::optional<double> field;
  /// In millimetres and degrees.
  std::optional<std::array<double, 2>> median;
  std::optional<std::array<double, 2>> tail;

  Tolerances over(Tolerances own) const;
};

/// Whether it lists poses, and so has no values to compare.
bool isBarePoses(const ActionField& field);

}  // namespace fourtran
