#include "model/scene/lattice.h"

namespace fourtran {
namespace {

Cell cellsToCover(const Eigen::Vector3d& extentInCells) {
  constexpr double kRounding = 1e-6;
  return (extentInCells.array() - kRounding).ceil().cast<int>();
}

}  // namespace

Lattice Lattice::standard() {
  constexpr double kSpacing = 0.009427;
  return {.centre = {0, 0, 26 * kSpacing}, .size = {72, 96, 56}, .spacing = kSpacing};
}

Lattice Lattice::tabletop() {
  constexpr double kSpacing = 0.0125;
  return {.centre = {0, 0, 11 * kSpacing}, .size = {40, 80, 26}, .spacing = kSpacing};
}

Lattice Lattice::around(Points points, double spacing) {
  Eigen::AlignedBox3d bounds;
  for (const Point& point : points) bounds.extend(point);
  return {bounds.center(), (bounds.sizes() / spacing).cast<int>().array() + 2, spacing};
}

std::vector<Point> Lattice::centresOf(std::span<const int> indices) const {
  std::vector<Point> centres;
  centres.reserve(indices.size());
  for (const int index : indices) centres.push_back(centreOf(cellOf(index)));
  return centres;
}

Cell Lattice::nearestCell(const Point& point) const {
  return coordinatesOf(point).array().max(0.0).min(size.cast<double>().array() - 1).cast<int>();
}

Lattice Lattice::withSpacing(double newSpacing) const {
  return {.centre = centre, .size = cellsToCover(size.cast<double>() * spacing / newSpacing), .spacing = newSpacing};
}

bool Lattice::mapsOnto(const Lattice& other, const Pose& motion) const {
  return std::ranges::all_of(std::array<Cell, 4>{{{0, 0, 0}, {64, 0, 0}, {0, 64, 0}, {0, 0, 64}}},
                             [&](const Cell& cell) {
                               const Eigen::Array3d at = other.coordinatesOf(motion * centreOf(cell)).array() - 0.5;
                               return (at - at.round()).abs().maxCoeff() < 1e-3;
                             });
}

int Lattice::depthOf(const Point& point, const Rotation& turn) const {
  const Eigen::Array3d at = coordinatesOf(point);
  Eigen::Array3d depths = at.min(size.cast<double>().array() - at);
  if (isFlat()) depths.z() = size.maxCoeff();
  return static_cast<int>(
      std::floor(std::max(-1.0, (turn.diagonal().array() > 1 - 1e-9).select(size.maxCoeff(), depths).minCoeff())));
}

Lattice Lattice::moved(const Pose& motion) const {
  const Eigen::Vector3d extent = motion.linear().cwiseAbs() * size.cast<double>();
  return {.centre = motion * centre, .size = cellsToCover(extent), .spacing = spacing};
}

}  // namespace fourtran
