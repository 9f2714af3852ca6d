#pragma once

#include "model/policy/architecture.h"
#include "model/policy/surroundings.h"

namespace fourtran {

/// The scene, split at a pick into the connected piece under the gripper and the rest.
struct Crop {
  Surroundings held;
  Surroundings rest;
  /// Of the held surface. Unlike the pick, it stays put when the grasp varies.
  Point centroid;
};

Crop cropAround(const Surroundings& scene, const Pose& pick, const Architecture& architecture);

}  // namespace fourtran
