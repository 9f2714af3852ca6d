#pragma once

#include <ATen/core/Tensor.h>

#include "model/scene/voxels.h"

namespace fourtran {

/// What each occupied voxel and its neighbourhood look like. It has no weights, so all three encoders share it.
struct Surroundings {
  static constexpr int kDegree = 3;
  static constexpr int kShells = 4;
  /// Occupancy, red, green and blue.
  static constexpr int kInputs = 4;
  static constexpr int kWidth = kShells * kInputs;
  static constexpr double kRadiusInVoxels = 5;

  std::vector<Point> positions;
  /// [site, 1]: the surface that a site stands for, in square voxels, however densely the sensor sampled it.
  at::Tensor areas;
  /// [site, input]
  at::Tensor inputs;
  /// [harmonic, site, shell · input]
  at::Tensor moments;

  Surroundings only(std::span<const int> sites) const;
};

/// With `worldFrame`, a part that does not turn with the scene is mixed into the invariants.
Surroundings describeSurroundings(const Voxels& voxels, bool worldFrame = false);

}  // namespace fourtran
