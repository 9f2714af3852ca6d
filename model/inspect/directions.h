#pragma once

#include <Eigen/SparseCore>
#include <array>
#include <map>

#include "model/field/rotation_distribution.h"

namespace fourtran {

/// The orientations in which one of the gripper's axes points about the same way.
struct DirectionMass {
  static constexpr int kSlices = 8;

  Eigen::Vector3d direction;
  float mass = 0;
  bool onGrid = false;
  /// The likeliest of them, and its twist.
  Rotation gripper;
  double twist = 0;
  /// The mass by twist, in equal steps from a slice that is centred on the likeliest.
  std::array<float, kSlices> slices{};
};

/// The marginal over twists about the gripper's `axis`. A grid whose twists are about that axis gives one entry for
/// each of its directions. Other samples are gathered within about 3° of the heaviest among them.
std::vector<DirectionMass> directionsOf(const RotationDistribution& distribution, int axis);

/// Zero when the axis after next lies along the world's y, as carried from straight down by the shortest turn. So a
/// gripper that approaches downwards has no twist about z when it closes along y.
double twistOf(const Rotation& gripper, int axis = 2);

/// A marginal, smoothed so that it has a value in every direction.
struct DirectionDensity {
  /// In multiples of uniform.
  Eigen::ArrayXf density;
  /// The mean of (cos, sin) of the twist: of length 1 where there is one twist, and 0 where all are alike.
  Eigen::Array2Xf twist;
};

/// A von Mises-Fisher kernel, read at a fixed set of directions.
class SphereBlur {
 public:
  /// `radians` is the kernel's standard deviation.
  SphereBlur(const Eigen::Matrix3Xf& directions, double radians);

  DirectionDensity of(std::span<const DirectionMass> marginal) const;

 private:
  /// One row for each of its own directions, and one column for each of `sources`.
  Eigen::SparseMatrix<float> kernelFrom(Points sources) const;

  Eigen::MatrixX3f directions_;
  float sharpness_;
  /// For each equal-volume grid, by its number of directions. They are scaled to keep a uniform marginal uniform: near
  /// the grid's poles it would be some percent off, and draw as a pattern.
  std::map<int, Eigen::SparseMatrix<float>> gridKernels_;
};

}  // namespace fourtran
