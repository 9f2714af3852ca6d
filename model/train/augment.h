#pragma once

#include "model/base/random.h"
#include "model/scene/voxels.h"

namespace fourtran {

/// Another way that `cloud` might have been sensed: perhaps from another side, thinned unevenly, with holes and noise.
/// All within `radius` of a `focus` is kept, and for speed only a sample of the rest.
Cloud resense(const Cloud& cloud, Points focus, double radius, double voxelSize, Random& random);

/// Bins on a lattice that is turned at random. The voxels are given in the cloud's own frame, so labels need not move.
Voxels binAtRandom(Cloud cloud, double voxelSize, Random& random);

}  // namespace fourtran
