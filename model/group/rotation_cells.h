#pragma once

#include <array>
#include <cstdint>

#include "model/group/pose.h"

namespace fourtran {

/// SO(3) cut into 4 side³ cells. A quaternion's largest component chooses one of four cubes, and the angles that the
/// others make with it are the cell's coordinates. Unlike a grid of Euler angles it has no pole, so a cell is about as
/// wide everywhere, and splits into eight of the next side.
class RotationCells {
 public:
  using Id = std::int64_t;

  explicit RotationCells(int side) : side_(side) {}

  int side() const { return side_; }
  Id count() const { return Id{4} * side_ * side_ * side_; }
  /// The turn between neighbours, in radians.
  double step() const { return kPi / side_; }

  struct Centre {
    Rotation rotation;
    /// In the midpoint rule for the Haar measure of total 1.
    double weight;
  };

  Centre centreOf(Id cell) const;
  Id cellOf(const Rotation& rotation) const;
  /// Among the cells of twice the side.
  std::array<Id, 8> childrenOf(Id cell) const;
  /// Those that it touches, across the cubes' faces too, and itself.
  std::array<Id, 27> around(Id cell) const;

 private:
  struct Place {
    int cube;
    Eigen::Array3i at;
  };

  Place placeOf(Id cell) const;
  Id idOf(const Place& place) const;
  /// Not normalised. The place may be just outside its cube.
  Eigen::Vector4d quaternionAt(const Place& place) const;
  Id cellOfQuaternion(const Eigen::Vector4d& quaternion) const;

  int side_;
};

}  // namespace fourtran
