#pragma once

#include "model/io/arrays/named_arrays.h"

namespace fourtran {

/// From an array of shape [..., 3, 3]. Throws InputError, saying which one, unless all are rotations.
std::vector<Rotation> readRotations(const StoredArray& matrices);

/// From an array of shape [..., 4, 4]. Throws InputError, saying which one, unless all are rigid motions.
std::vector<Pose> readPoses(const StoredArray& matrices);

/// The entry that lists a policy's rotation bins: "rotations", "quaternions_xyzw" or "quaternions_wxyz". May be null.
const StoredArray* findBins(const NamedArrays& arrays);
std::vector<Rotation> readBins(const StoredArray& bins);

/// From w, x, y, z. Throws InputError unless its length is 1, to within rounding.
Rotation rotationFromQuaternion(const Eigen::Vector4d& wxyz);

}  // namespace fourtran
