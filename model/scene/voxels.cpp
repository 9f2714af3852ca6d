#include "model/scene/voxels.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace fourtran {
namespace {

struct Bin {
  Cell cell;
  Point pointSum = Point::Zero();
  Eigen::Vector3d colorSum = Eigen::Vector3d::Zero();
  double count = 0;
};

/// Calls `visit(cell, share)` for the cell that holds `coordinates`. A point on a face is shared by both sides: giving
/// it to the upper cell would make voxelising depend on which way the axes point.
template <class Visit>
void forEachCell(const Eigen::Vector3d& coordinates, Visit visit) {
  constexpr double kOnFace = 1e-9;
  // Truncation is a floor here, as coordinates are above -1.
  const Cell low = (coordinates.array() + (1 - kOnFace)).cast<int>() - 1;
  const Cell high = (coordinates.array() + (1 + kOnFace)).cast<int>() - 1;
  const double share = 1.0 / ((high - low).array() + 1).prod();
  for (int x = low.x(); x <= high.x(); ++x) {
    for (int y = low.y(); y <= high.y(); ++y) {
      for (int z = low.z(); z <= high.z(); ++z) visit(Cell(x, y, z), share);
    }
  }
}

auto brickOrder(const Bin& bin) {
  const Cell brick = bin.cell / 4;
  return std::tuple(brick.x(), brick.y(), brick.z(), bin.cell.x(), bin.cell.y(), bin.cell.z());
}

}  // namespace

Voxels voxelise(const Observation& observation, const Lattice& lattice) {
  const Cloud& cloud = observation.cloud();
  const Eigen::AlignedBox3d nearLattice(Point::Constant(-0.5), Point(lattice.size.cast<double>().array() + 0.5));
  std::vector<int> binOfCell(lattice.cellCount(), -1);
  std::vector<Bin> bins;
  for (int index = 0; index < cloud.size(); ++index) {
    const Point& point = cloud.points[index];
    if (observation.isSupport(point)) continue;
    Eigen::Vector3d coordinates = lattice.coordinatesOf(point);
    if (lattice.isFlat()) coordinates.z() = 0.5;
    if (!nearLattice.contains(coordinates)) continue;
    forEachCell(coordinates, [&](const Cell& cell, double share) {
      if (!lattice.contains(cell)) return;
      int& slot = binOfCell[lattice.indexOf(cell)];
      if (slot < 0) {
        slot = countOf(bins);
        bins.push_back({.cell = cell});
      }
      bins[slot].pointSum += share * point;
      bins[slot].colorSum += share * cloud.colors[index].cast<double>();
      bins[slot].count += share;
    });
  }
  std::ranges::sort(bins, {}, brickOrder);

  Voxels voxels{.lattice = lattice};
  for (const Bin& bin : bins) {
    voxels.cells.push_back(lattice.indexOf(bin.cell));
    voxels.centroids.emplace_back(bin.pointSum / bin.count);
    voxels.colors.emplace_back((bin.colorSum / bin.count).cast<float>());
    voxels.pointCounts.push_back(static_cast<float>(bin.count));
  }
  return voxels;
}

std::vector<int> connectedPiece(Points points, const Point& start, double link, double reach) {
  if (points.empty()) return {};
  const auto seed =
      std::ranges::min_element(points, {}, [&](const Point& point) { return (point - start).squaredNorm(); });
  std::vector<int> piece{static_cast<int>(seed - points.begin())};
  std::vector<int> waiting;
  for (int index = 0; index < countOf(points); ++index) {
    if (index != piece.front() && (points[index] - *seed).norm() <= reach) waiting.push_back(index);
  }
  for (std::size_t next = 0; next < piece.size(); ++next) {
    const Point& from = points[piece[next]];
    const auto joined =
        std::ranges::partition(waiting, [&](int index) { return (points[index] - from).squaredNorm() > link * link; });
    piece.insert(piece.end(), joined.begin(), joined.end());
    waiting.erase(joined.begin(), joined.end());
  }
  std::ranges::sort(piece);
  return piece;
}

}  // namespace fourtran
