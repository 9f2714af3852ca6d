#pragma once

#include "model/field/rotation_distribution.h"

namespace fourtran {

/// One hill of a distribution over orientations.
struct Mode {
  /// Its densest sample.
  Rotation gripper;
  double mass = 0;
  /// There, in multiples of uniform.
  double density = 0;
  /// Standard deviations along its three principal turns, in radians, widest first.
  Eigen::Vector3d spread;
  /// Set if it runs all the way round this world axis. The last two spreads are then the ring's thickness.
  std::optional<Eigen::Vector3d> ringAxis;
};

/// The hills that hold 0.1% or more, heaviest first. Two are apart if the pass between them is at least 1.5 nats below
/// the lower top. A distribution whose density varies by less than 1% has none.
std::vector<Mode> modesOf(const RotationDistribution& distribution);

bool isUniform(const RotationDistribution& distribution);

}  // namespace fourtran
