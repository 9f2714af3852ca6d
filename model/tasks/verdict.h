#pragma once

#include <algorithm>
#include <string>

#include "model/group/pose.h"

namespace fourtran {

constexpr PoseGap kSuccessTolerance{0.010, radians(10)};
/// As in Ravens, with the closer one that is reported beside it.
constexpr PoseGap kPlanarTolerance{0.010, radians(15)};
constexpr PoseGap kCloseTolerance{0.005, radians(7.5)};

struct PickAndPlace {
  Pose pick;
  Pose place;
};

/// How one pick and place went.
struct Verdict {
  /// From the nearest of the expert's grasps.
  PoseGap pick;
  /// Of the object's final pose from the nearest goal, measured at its centre. A symmetry of the object costs nothing.
  PoseGap place;
  /// The first thing that went wrong, as a clause; empty if nothing did.
  std::string failure;
  /// Which of the scene's objects was to be moved, and whether it was at least picked up.
  int object = 0;
  bool picked = false;
  /// False if there was no action, and so are no gaps.
  bool acted = true;

  bool success() const { return failure.empty(); }
};

/// A parallel gripper is the same after half a turn about its approach, so this is the gap to the nearer of the two.
inline PoseGap gapBetweenGrasps(const Pose& a, const Pose& b) {
  return std::ranges::min({gapBetween(a, b), gapBetween(a, b * poseOf(Point::Zero(), turnZ(kPi)))}, {},
                          &PoseGap::radians);
}

}  // namespace fourtran
