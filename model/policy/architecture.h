#pragma once

#include "model/field/action_field.h"
#include "model/policy/moment_operator.h"
#include "model/scene/height_map.h"

namespace fourtran {

/// The sizes of a Fourier Transporter.
struct Architecture {
  double voxelSize = Lattice::standard().spacing;
  /// The kernels' radius in metres. It has to span the picked object from its centre.
  double reach = 0.13;
  /// How far from the grasp the picked object may extend.
  double cropReach = 0.16;
  int shells = 7;
  int coarseDegree = 3;
  int fineDegree = 6;
  /// An ablation: the encoders are told which way is up, which breaks the symmetry.
  bool worldFrame = false;
  /// Whether ψ says where the crop's centre is. If not, it is the centroid of what is seen.
  bool findsCentre = true;
  const RotationGroup* group = &RotationGroup::so3();

  /// Pixels in place of voxels. From above, all of an object is seen, so its centroid will do as the crop's centre.
  static Architecture planar() {
    return {.voxelSize = kPixelMetres,
            .shells = 10,
            .coarseDegree = 8,
            .fineDegree = 16,
            .findsCentre = false,
            .group = &RotationGroup::so2()};
  }

  /// Lengths that training sets for the standard voxel are multiplied by this.
  double scale() const { return voxelSize / Lattice::standard().spacing; }
  /// Sites that are nearer than this belong to one piece. Pixels are finer than most clouds.
  double link() const { return (group->isPlanar() ? 4 : 2) * voxelSize; }
  int degree(Level level) const { return level == Level::Coarse ? coarseDegree : fineDegree; }
  MomentBasis basis(Level level) const { return {reach, voxelSize, shells, degree(level), group}; }
};

}  // namespace fourtran
