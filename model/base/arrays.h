#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

namespace fourtran {

template <class Scalar>
using Rows = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Metres, in the world frame unless a name says otherwise. Z is up.
using Point = Eigen::Vector3d;
using Rotation = Eigen::Matrix3d;
/// Red, green and blue, from 0 to 1.
using Color = Eigen::Vector3f;

using Points = std::span<const Point>;
using Rotations = std::span<const Rotation>;

template <class Container>
int countOf(const Container& items) {
  return static_cast<int>(items.size());
}

/// The items at `indices`, in that order.
template <class Item>
std::vector<Item> gather(const std::vector<Item>& items, std::span<const int> indices) {
  std::vector<Item> chosen;
  chosen.reserve(indices.size());
  for (const int index : indices) chosen.push_back(items[index]);
  return chosen;
}

}  // namespace fourtran
