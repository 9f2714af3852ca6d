#pragma once

#include <Eigen/Geometry>
#include <numbers>

#include "model/base/arrays.h"

namespace fourtran {

/// A rigid motion. A gripper's pose has its origin between the fingertips, approaches along +z and closes along y.
using Pose = Eigen::Isometry3d;

constexpr double kPi = std::numbers::pi;

constexpr double radians(double degrees) {
  return degrees * kPi / 180;
}

constexpr double degrees(double radians) {
  return radians * 180 / kPi;
}

Pose poseOf(const Point& position, const Rotation& rotation = Rotation::Identity());

/// The motion that turns by `rotation` and leaves `pivot` where it is.
Pose turnAbout(const Point& pivot, const Rotation& rotation);

/// The exponential map: a turn about `vector` by its length in radians.
Rotation rotationFromVector(const Eigen::Vector3d& vector);
Rotation turnX(double radians);
Rotation turnY(double radians);
Rotation turnZ(double radians);

/// The gripper's orientation when it points straight down and closes along y.
inline Rotation pointingDown() {
  return Eigen::Vector3d(1, -1, -1).asDiagonal();
}

/// Roll, pitch and yaw in radians about the fixed x, y and z axes: R = Rz(yaw) Ry(pitch) Rx(roll).
Rotation rotationFromRollPitchYaw(const Eigen::Vector3d& angles);
Eigen::Vector3d rollPitchYaw(const Rotation& rotation);

double radiansBetween(const Rotation& a, const Rotation& b);

/// The 24 rotations that map a cube to itself, the identity first.
std::vector<Rotation> cubeRotations();

/// Throws InputError, saying why, unless `matrix` is a rigid motion to within rounding.
Pose poseFromMatrix(const Eigen::Matrix4d& matrix);

/// How far apart two poses are.
struct PoseGap {
  double metres = 0;
  double radians = 0;

  /// The larger of its two parts, in multiples of that part of `unit`.
  double over(const PoseGap& unit) const { return std::max(metres / unit.metres, radians / unit.radians); }
  PoseGap atLeast(const PoseGap& other) const {
    return {std::max(metres, other.metres), std::max(radians, other.radians)};
  }
  bool within(const PoseGap& limit) const { return metres <= limit.metres && radians <= limit.radians; }
};

PoseGap gapBetween(const Pose& a, const Pose& b);

}  // namespace fourtran
