#pragma once

#include "model/scene/geometry.h"

namespace fourtran {

/// The parallel gripper that is drawn, and that episodes are judged with. An opening is the gap between its fingers.

constexpr double kNarrowestOpening = 0.023;
constexpr double kWidestOpening = 0.1;

/// White, in the gripper's frame. It is slimmer than most real hands, so that it hides little.
Mesh handMesh(double opening);

/// Of a point in the gripper's frame.
bool isBetweenFingers(const Point& point, double opening);
bool isInsideHand(const Point& point, double opening);

/// The opening that clears what is between the fingers by about 9 mm on either side. `grasp` is in the points' frame.
double openingFor(Points points, const Pose& grasp);

}  // namespace fourtran
