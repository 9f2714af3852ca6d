#include "model/symmetry/part.h"

#include <unordered_map>
#include <unordered_set>

namespace fourtran {
namespace {

std::vector<Point> thinned(Points points, std::size_t most) {
  std::vector<Point> kept;
  for (std::size_t index = 0; index < points.size(); index += 1 + points.size() / most) kept.push_back(points[index]);
  return kept;
}

std::unordered_set<int> occupiedCells(Points points, const Pose& motion, const Lattice& lattice) {
  std::unordered_set<int> cells;
  for (const Point& point : points) {
    if (const Point moved = motion * point; lattice.depthOf(moved) >= 0)
      cells.insert(lattice.indexOf(lattice.nearestCell(moved)));
  }
  return cells;
}

}  // namespace

Part::Part(Points points) : points_(thinned(points, 30'000)), outline_(thinned(points_, 500)) {}

Part Part::of(const SceneObject& object, const std::optional<SupportPlane>& support) {
  std::vector<Point> points = thinned(object.geometry->surface().points, 200'000);
  for (Point& point : points) point = object.pose * point;
  if (object.isCloud()) std::erase_if(points, [&](const Point& point) { return liesOn(support, point); });
  return Part(points);
}

double Part::distanceTo(const Point& point) const {
  double nearest = INFINITY;
  for (const Point& own : outline_) nearest = std::min(nearest, (own - point).squaredNorm());
  return std::sqrt(nearest);
}

double Part::distanceTo(const Part& other, const Pose& motion) const {
  double nearest = INFINITY;
  for (const Point& point : other.outline_) nearest = std::min(nearest, distanceTo(motion * point));
  return nearest;
}

double Part::shareLost(const Lattice& before, const Pose& motion, const Lattice& after) const {
  const auto lost = std::ranges::count_if(outline_, [&](const Point& point) {
    return (before.depthOf(point) >= 0) != (after.depthOf(motion * point) >= 0);
  });
  return static_cast<double>(lost) / std::max(1, countOf(outline_));
}

double Part::resamplingError(const Lattice& before, const Pose& motion, const Lattice& after) const {
  if (before.mapsOnto(after, motion)) return 0;
  const std::unordered_set<int> occupied = occupiedCells(points_, Pose::Identity(), before);
  const Lattice corners{.size = Cell::Constant(2)};
  std::unordered_map<int, double> difference;
  for (const int cell : occupied) {
    const Eigen::Array3d at = after.coordinatesOf(motion * before.centreOf(before.cellOf(cell))).array() - 0.5;
    for (int corner = 0; corner < corners.cellCount(); ++corner) {
      const Cell to = Cell(at.floor().max(-2).min(1e6).cast<int>()) + corners.cellOf(corner);
      if (after.contains(to)) difference[after.indexOf(to)] += (1 - (at - to.cast<double>().array()).abs()).prod();
    }
  }
  for (const int cell : occupiedCells(points_, motion, after)) difference[cell] -= 1;
  double squares = 0;
  for (const auto& [cell, value] : difference) squares += value * value;
  return std::sqrt(squares / std::max(1, countOf(occupied)));
}

int nearestPart(std::span<const Part> parts, const Point& point, std::span<const Pose> motions) {
  return std::ranges::min(std::views::iota(0, countOf(parts)), {}, [&](int part) {
    return parts[part].distanceTo(motions.empty() ? point : Point(motions[part].inverse() * point));
  });
}

}  // namespace fourtran
