#pragma once

#include <array>

#include "model/field/rotation_distribution.h"

namespace fourtran {

/// The rotations that share one approach direction.
struct MapDot {
  static constexpr int kSlices = 8;

  Eigen::Vector3d direction;
  float mass = 0;
  /// Of its likeliest rotation.
  double twist = 0;
  /// The mass by twist, in equal steps from a slice that is centred on the likeliest.
  std::array<float, kSlices> slices{};
};

/// One for each direction of the grid. A policy's own bins share a dot if their directions are within about 3°.
std::vector<MapDot> dotsOf(const RotationDistribution& distribution);

/// Zero when the gripper closes along the world's y, as carried from straight down by the shortest turn.
double twistOf(const Rotation& gripper);

}  // namespace fourtran
