#pragma once

#include "model/field/heat.h"
#include "model/policy/policy.h"

namespace fourtran {

enum class Phase : std::uint8_t { Pick, Place };
constexpr std::array kPhases{Phase::Pick, Phase::Place};

constexpr const char* nameOf(Phase phase) {
  return phase == Phase::Pick ? "pick" : "place";
}

/// One field, where its probability lies, and its peaks.
struct Choice {
  std::shared_ptr<const ActionField> field;
  Heat heat;
  /// Best first; never empty.
  std::vector<Action> peaks;
  /// The heat's likeliest few thousand cells, in order, so that no view has to sort millions.
  std::vector<int> likeliestCells;

  /// For getting the field from the percept, and then for its heat and search.
  double fieldMilliseconds = 0;
  double searchMilliseconds = 0;
  /// A gripper pose that the user has put in the place of the best.
  std::optional<Pose> chosen;

  const Action& best() const { return peaks.front(); }
  Pose gripper() const { return chosen.value_or(field->gripperPose(best())); }
  /// The x of that pose.
  Point position() const { return chosen ? field->positionOf(*chosen) : best().position; }
};

/// What a policy does with one observation.
struct Decision {
  std::shared_ptr<const Percept> percept;
  Choice pick;
  /// Absent if the policy only picks, or sees nowhere to place.
  std::optional<Choice> place;
  double milliseconds = 0;

  /// Null if the policy lacks that phase.
  const Choice* choice(Phase phase) const { return phase == Phase::Pick ? &pick : place ? &*place : nullptr; }
  /// The picked object's motion, a = T_place T_pick⁻¹. It is the identity if there is no place.
  Pose motion() const { return place ? place->gripper() * pick.gripper().inverse() : Pose::Identity(); }
  /// In a few words.
  std::string whyNoPlace() const;
  /// A sentence on where its fields hold NaN or infinity; empty if they do not.
  std::string notFiniteNote() const;
};

/// Points in; both refined poses and their heat out. The window and every command run inference through this.
/// Throws InputError if there is nothing to act on, and Cancelled when stopped.
Decision decide(const Policy& policy, const Observation& observation, const std::stop_token& stop = {});

/// The same from a percept, such as a saved field's.
Decision decide(std::shared_ptr<const Percept> percept, const std::stop_token& stop = {});

/// The decision with another pick, and the place that follows from that. It throws as `decide` does.
Decision withPick(Decision decision, const Pose& pick, const std::stop_token& stop = {});

}  // namespace fourtran
