#include "model/group/rotation_cells.h"

namespace fourtran {

RotationCells::Place RotationCells::placeOf(Id cell) const {
  Place place{};
  for (int axis = 0; axis < 3; ++axis, cell /= side_) place.at[axis] = static_cast<int>(cell % side_);
  place.cube = static_cast<int>(cell);
  return place;
}

RotationCells::Id RotationCells::idOf(const Place& place) const {
  return ((Id{place.cube} * side_ + place.at[2]) * side_ + place.at[1]) * side_ + place.at[0];
}

Eigen::Vector4d RotationCells::quaternionAt(const Place& place) const {
  Eigen::Vector4d quaternion = Eigen::Vector4d::Ones();
  for (int axis = 0; axis < 3; ++axis) {
    quaternion[(place.cube + 1 + axis) % 4] = std::tan((place.at[axis] + 0.5) * step() / 2 - kPi / 4);
  }
  return quaternion;
}

RotationCells::Id RotationCells::cellOfQuaternion(const Eigen::Vector4d& quaternion) const {
  Place place{};
  quaternion.cwiseAbs().maxCoeff(&place.cube);
  for (int axis = 0; axis < 3; ++axis) {
    const double angle = std::atan(quaternion[(place.cube + 1 + axis) % 4] / quaternion[place.cube]);
    place.at[axis] = std::clamp(static_cast<int>((angle + kPi / 4) * 2 / step()), 0, side_ - 1);
  }
  return idOf(place);
}

RotationCells::Centre RotationCells::centreOf(Id cell) const {
  const Place place = placeOf(cell);
  const Eigen::Vector4d quaternion = quaternionAt(place);
  // Three cubes meet at an edge, not four. By Euler and Maclaurin, the midpoint rule then counts the cells along it
  // cot 60° / 12 too much, and that is its only error of second order.
  const auto faces = static_cast<double>((place.at == 0 || place.at == side_ - 1).count());
  const double trim = 1 - faces * (faces - 1) / 2 / (12 * std::numbers::sqrt3);
  // The sphere's volume element in these angles. The component that is 1 adds a factor of 2 to the product.
  const double stretch = (1 + quaternion.array().square()).prod() / 2 / std::pow(quaternion.squaredNorm(), 2);
  return {Eigen::Quaterniond(quaternion.normalized()).toRotationMatrix(),
          trim * stretch * step() * step() * step() / (8 * kPi * kPi)};
}

RotationCells::Id RotationCells::cellOf(const Rotation& rotation) const {
  return cellOfQuaternion(Eigen::Quaterniond(rotation).coeffs());
}

std::array<RotationCells::Id, 8> RotationCells::childrenOf(Id cell) const {
  const Place place = placeOf(cell);
  std::array<Id, 8> children{};
  for (int child = 0; child < 8; ++child) {
    children[child] = RotationCells(2 * side_).idOf(
        {place.cube, 2 * place.at + Eigen::Array3i(child & 1, child >> 1 & 1, child >> 2)});
  }
  return children;
}

std::array<RotationCells::Id, 27> RotationCells::around(Id cell) const {
  const Place place = placeOf(cell);
  std::array<Id, 27> cells{};
  for (int index = 0; index < 27; ++index) {
    const Place beside{place.cube, place.at + Eigen::Array3i(index % 3, index / 3 % 3, index / 9) - 1};
    const bool inCube = (beside.at >= 0).all() && (beside.at < side_).all();
    cells[index] = inCube ? idOf(beside) : cellOfQuaternion(quaternionAt(beside));
  }
  return cells;
}

}  // namespace fourtran
