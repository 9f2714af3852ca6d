#pragma once

#include "model/policy/decision.h"

namespace fourtran {

struct Alternative {
  Pose gripper;
  /// The logarithm of its joint density over the best action's, on the fine level.
  double nats = 0;
};

constexpr int kMostAlternatives = 20;

/// Up to `count` peaks of the field, each at least 2.5 voxels or 25° from the others. The first is the best action.
/// It may wait for another process, and throw InputError.
std::vector<Alternative> alternativesOf(const Choice& choice, int count);

}  // namespace fourtran
