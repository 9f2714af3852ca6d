#include "model/scene/height_map.h"

#include <algorithm>
#include <numeric>

#include "model/base/statistics.h"

namespace fourtran {
namespace {

/// Points by the pixel that they fall in, the highest of each first.
class Columns {
 public:
  Columns(Points points, double pixelSize)
      : points_(points), lattice_(Lattice::around(points, pixelSize).flatAt(0)), starts_(lattice_.cellCount() + 1) {
    std::vector<int> cells;
    cells.reserve(points.size());
    for (const Point& point : points) ++starts_[cells.emplace_back(lattice_.indexOf(lattice_.nearestCell(point)))];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    order_.resize(points.size());
    for (int index = 0; index < countOf(cells); ++index) order_[--starts_[cells[index]]] = index;
    for (int cell = 0; cell < lattice_.cellCount(); ++cell) {
      std::sort(order_.begin() + starts_[cell], order_.begin() + starts_[cell + 1],
                [&](int a, int b) { return points[a].z() > points[b].z(); });
    }
  }

  bool hide(const Point& point) const {
    // More than a sensor's noise.
    constexpr double kHigherMetres = 0.003;
    const double radius = 0.9 * lattice_.spacing;
    const Cell own = lattice_.nearestCell(point);
    for (int around = 0; around < 9; ++around) {
      const Cell cell = own + Cell(around % 3 - 1, around / 3 - 1, 0);
      if (!lattice_.contains(cell)) continue;
      const int column = lattice_.indexOf(cell);
      for (int slot = starts_[column]; slot < starts_[column + 1]; ++slot) {
        const Point offset = points_[order_[slot]] - point;
        if (offset.z() < kHigherMetres) break;
        if (offset.head<2>().squaredNorm() < radius * radius) return true;
      }
    }
    return false;
  }

 private:
  Points points_;
  Lattice lattice_;
  std::vector<int> starts_;
  std::vector<int> order_;
};

}  // namespace

Cloud seenFromAbove(const Cloud& cloud, double pixelSize) {
  if (cloud.size() == 0) return cloud;
  const Columns columns(cloud.points, pixelSize);
  Cloud seen;
  for (int index = 0; index < cloud.size(); ++index) {
    if (!columns.hide(cloud.points[index])) seen.add(cloud.points[index], cloud.colors[index]);
  }
  return seen;
}

SupportPlane tableOf(const Observation& observation) {
  if (observation.support()) return *observation.support();
  const Eigen::AlignedBox3d workspace = observation.lattice().bounds();
  double lowest = workspace.max().z();
  for (const Point& point : observation.cloud().points) {
    if (workspace.contains(point)) lowest = std::min(lowest, point.z());
  }
  return {Point::UnitZ(), -lowest};
}

Voxels pixelise(const Observation& observation, double pixelSize) {
  const Lattice& workspace = observation.lattice();
  const SupportPlane table = tableOf(observation);
  const Lattice flat = workspace.withSpacing(pixelSize).flatAt(table.projection(workspace.centre).z());
  Voxels pixels = voxelise({seenFromAbove(observation.foreground(), pixelSize), workspace, table}, flat);
  for (Point& centroid : pixels.centroids) {
    pixels.heights.push_back(static_cast<float>(table.signedDistance(centroid)));
    centroid.z() = flat.centre.z();
  }
  return pixels;
}

Relief::Relief(const Voxels& pixels, Points lifted) : lattice_(pixels.lattice), heights_(lattice_.cellCount()) {
  for (int pixel = 0; pixel < pixels.size(); ++pixel) heights_[pixels.cells[pixel]] = pixels.heights[pixel];
  for (const Point& point : lifted) heights_[lattice_.indexOf(lattice_.nearestCell(point))] = 0;
}

double Relief::heightAt(const Point& point) const {
  return heights_[lattice_.indexOf(lattice_.nearestCell(point))];
}

double Relief::heightNear(const Point& point) const {
  const Lattice patch{.size = {5, 5, 1}, .spacing = lattice_.spacing / 2};
  std::vector<Point> near(patch.cellCount());
  for (int cell = 0; cell < patch.cellCount(); ++cell) near[cell] = patch.centreOf(patch.cellOf(cell));
  return heightUnder(near, poseOf(point));
}

double Relief::heightUnder(Points footprint, const Pose& pose) const {
  std::vector<double> heights;
  heights.reserve(footprint.size());
  for (const Point& point : footprint) heights.push_back(heightAt(pose * point));
  return median(std::move(heights));
}

}  // namespace fourtran
