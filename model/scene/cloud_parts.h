#pragma once

#include "model/scene/scene.h"

namespace fourtran {

/// The side of the cut that it names. Throws InputError if that has no points.
SceneObject partOf(const SceneObject& cloud, const Cut& cut);

/// Cuts `chosen`, which is given in `frame`, out of a cloud of the scene, and adds it as the last object. Throws
/// InputError unless both sides have points.
Scene withPartCutOut(Scene scene, int cloud, const std::variant<Point, Eigen::AlignedBox3d>& chosen,
                     const Pose& frame = Pose::Identity());

}  // namespace fourtran
