#pragma once

#include "model/scene/loft.h"

namespace fourtran {

/// What the planar tasks' flat shapes are made from. An outline is a `Loop` in the plane z = 0.

/// From corners in millimetres, anticlockwise. It is shifted so that its area's centroid is the origin.
Loop outlineOf(const std::vector<Eigen::Vector2d>& millimetres);

/// Each side moved outwards by `metres`, with sharp corners cut short.
Loop widened(const Loop& outline, double metres);

Loop posedLoop(Loop loop, const Pose& pose);

/// A solid that stands on z = 0.
Loft prism(const Loop& outline, double height, const Color& color);

/// From above, on the top of such a prism: well inside the outline, near its centroid, and with x along the direction
/// in which the shape reaches out most.
Pose graspFromAbove(const Loop& outline, double height);

}  // namespace fourtran
