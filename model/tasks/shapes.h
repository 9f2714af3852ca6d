#pragma once

#include "model/scene/scene.h"

namespace fourtran {

/// `mug`, `mug-tree`, `gear`, `gear-slot`, `small-gear` or `block`, standing on z = 0.
/// Throws InputError for any other name.
std::shared_ptr<const Geometry> makeShape(const BuiltInShape& shape);

/// In the tree's frame: the origin is on the pole's axis, x runs along the spoke, and z is up from it. Spoke 0 is
/// highest.
Pose spokeFrame(int spoke);
constexpr int kSpokes = 4;

/// In the slot's frame: the pose of a gear that is seated in it.
Pose seatedGear();

}  // namespace fourtran
