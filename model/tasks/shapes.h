#pragma once

#include "model/tasks/task.h"

namespace fourtran {

/// What several tasks are made of. Shapes stand on z = 0.

/// `mug`, `block` and `can`.
ShapeMakers commonShapes();

/// The profile of an upright rod with a rounded top, for `Loft::revolve`.
std::vector<Eigen::Vector2d> roundedRod(double radius, double from, double to);

/// The middle line of the mug's handle, from its lower end to its upper one.
std::vector<Point> mugHandle();

/// From above, pinching a round wall on its -x side, and turned about the wall's axis by `swing`.
Pose wallGrasp(double radius, double height, double swing = 0);

/// The colour that marks what matters in most tasks, and six that do not.
Color teal();
std::vector<Color> distractorColors();

}  // namespace fourtran
