#pragma once

#include "model/policy/decision.h"
#include "model/scene/scene.h"

namespace fourtran {

/// How one field treats the demonstrated pose.
struct LabelCheck {
  enum class Verdict : std::uint8_t {
    /// The best action is within 10 mm, or a voxel, and 10° of it.
    Agrees,
    /// The field scores it above the action that was found.
    SearchMissed,
    /// The field scores another action higher.
    NetworkMissed,
    /// For a place that follows a pick far from the demonstrated one, which may be the whole cause.
    FollowsMissedPick,
  };

  Verdict verdict = Verdict::Agrees;
  /// From the field's best action.
  PoseGap error;
  /// Whether it would agree after half a turn about the approach axis.
  bool fingersSwapped = false;
  /// The rest is set only if it lies inside the field's lattice, at a voxel with finite scores.
  bool scored = false;
  /// How far its score is below the best action's, on the fine level.
  double natsBelowBest = 0;
  /// Of its heat cell; none if that was not evaluated. The likeliest has rank 1.
  std::optional<double> cellProbability;
  int cellRank = 0;
  /// p(R | its position) on the fine level, in multiples of uniform, and the share of that on likelier rotations.
  double density = 0;
  double likelierMass = 0;

  /// Nothing if that phase has no field or no demonstration. It may wait for another process, and throw InputError.
  static std::optional<LabelCheck> of(const Decision& decision, Phase phase, const Record& record);
};

/// The gripper pose that the demonstration asks for. For a place, that is the pose which moves the object as it was
/// moved, from the pick that the decision took.
std::optional<Pose> demonstratedGripper(const Decision& decision, Phase phase, const Record& record);

}  // namespace fourtran
