#pragma once

#include "model/field/action_field.h"
#include "model/policy/moment_operator.h"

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

  int degree(Level level) const { return level == Level::Coarse ? coarseDegree : fineDegree; }
  MomentBasis basis(Level level) const { return {reach, voxelSize, shells, degree(level)}; }
};

}  // namespace fourtran
