#pragma once

#include "model/symmetry/outcome.h"
#include "model/symmetry/tolerances.h"

namespace fourtran {

/// A policy's answer to one input, from which symmetry predicts its answer once the input's parts have moved.
class Reference {
 public:
  /// Parts that are fewer voxels apart may change each other's features.
  static constexpr double kContextVoxels = 8;

  /// It may wait for another process. Throws NoAction if the pick field is flat.
  Reference(const Policy& policy, Decision decision, std::vector<Part> parts, const ChosenTolerances& chosen = {});
  /// With each object as a part.
  static Reference of(const Policy& policy, Decision decision, const Scene& scene, const ChosenTolerances& chosen = {});

  const Decision& decision() const { return decision_; }
  const Tolerances& tolerances() const { return tolerances_; }
  /// The part that the phase's action is on. With no place, or a flat field for it, both are the picked one.
  int carrier(Phase phase) const { return sides_.at(static_cast<int>(phase)).carrier; }
  bool places() const { return places_; }
  /// Null for bare poses, and for a place that is not compared.
  const ProbedField* probed(Phase phase) const;

  /// `moved` is the policy's own decision, after each part has made its motion. It may wait for another process.
  Outcome compare(const Decision& moved, std::span<const Pose> motions, const std::stop_token& stop = {}) const;
  /// Runs the policy on `moved`, and compares. That it finds nothing to do is an outcome too.
  Outcome run(const Policy& policy, const Observation& moved, std::span<const Pose> motions,
              const std::stop_token& stop) const;

 private:
  struct Side {
    int carrier = 0;
    std::optional<ProbedField> field;
    /// Of the best score, over the background.
    double heightNats = 0;
  };

  Side sideOf(const Choice& choice) const;
  /// What needs no answer: the motions, and how the input has changed beyond them.
  Outcome circumstances(std::span<const Pose> motions, const Lattice& after) const;
  bool isJump(const PoseGap& gap) const;
  /// If an action that the reference scores as high as its best is near `gripper`, the fair gap is to that.
  void allowForJump(Phase phase, const Pose& gripper, std::span<const Pose> motions, const Outcome& outcome,
                    ActionGap& gap) const;
  void comparePlace(const Decision& moved, std::span<const Pose> motions, Outcome& outcome,
                    const std::stop_token& stop) const;
  void compareField(Phase phase, const ActionField& moved, std::span<const Pose> motions, Outcome& outcome) const;

  Decision decision_;
  std::vector<Part> parts_;
  std::array<Side, 2> sides_;
  bool places_ = false;
  Tolerances tolerances_;
};

/// As `decide`, without TF32.
Decision decidePrecisely(const Policy& policy, const Observation& observation, const std::stop_token& stop);

}  // namespace fourtran
