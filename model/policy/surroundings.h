#pragma once

#include <ATen/core/Tensor.h>

#include "model/policy/architecture.h"

namespace fourtran {

/// What each occupied voxel and its neighbourhood look like. It has no weights, so all three encoders share it.
struct Surroundings {
  static constexpr int kDegree = 3;
  static constexpr int kShells = 4;
  static constexpr double kRadiusInVoxels = 5;

  /// Occupancy, red, green and blue, and in the plane the height.
  static int inputCount(const RotationGroup& group) { return group.isPlanar() ? 5 : 4; }

  const RotationGroup* group;
  std::vector<Point> positions;
  /// [site, 1]: the surface that a site stands for, in square voxels, however densely the sensor sampled it.
  at::Tensor areas;
  /// [site, input]
  at::Tensor inputs;
  /// [harmonic, site, shell · input]
  at::Tensor moments;

  Surroundings only(std::span<const int> sites) const;
};

/// The voxels, or in the plane the pixels, of the observation's workspace.
Voxels binned(const Observation& observation, const RotationGroup& group, double size);

/// With `worldFrame`, a part that does not turn with the scene is mixed into the invariants.
Surroundings describeSurroundings(const Voxels& voxels, const RotationGroup& group, bool worldFrame = false);

}  // namespace fourtran
