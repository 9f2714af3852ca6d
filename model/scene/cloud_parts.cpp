#include "model/scene/cloud_parts.h"

#include <unordered_map>
#include <utility>
#include "model/base/error.h"

namespace fourtran {
namespace {

/// Points in touching cells of this size are connected. It spans the gaps between a depth camera's pixels.
constexpr double kLinkMetres = 0.012;

std::int64_t keyOf(const Cell& cell) {
  constexpr std::int64_t kSide = 1 << 21;
  return (cell.x() * kSide + cell.y()) * kSide + cell.z();
}

/// For each point, whether it is of the piece that is nearest `seed`.
std::vector<bool> pieceNear(Points points, const Cut& cut, const Point& seed, double link) {
  const auto cellOf = [&](const Point& point) {
    return Cell((point / link).array().floor().max(-1e6).min(1e6).cast<int>());
  };
  std::unordered_map<std::int64_t, bool> reached;
  std::vector<Cell> waiting;
  double nearest = std::numeric_limits<double>::infinity();
  for (const Point& point : points) {
    if (liesOn(cut.support, point)) continue;
    reached[keyOf(cellOf(point))] = false;
    if (const double distance = (point - seed).squaredNorm(); distance < nearest) {
      nearest = distance;
      waiting = {cellOf(point)};
    }
  }
  const Lattice around{.size = Cell::Constant(3)};
  while (!waiting.empty()) {
    const Cell from = waiting.back();
    waiting.pop_back();
    for (int step = 0; step < around.cellCount(); ++step) {
      const Cell cell = from + around.cellOf(step) - Cell::Ones();
      const auto found = reached.find(keyOf(cell));
      if (found != reached.end() && !std::exchange(found->second, true)) waiting.push_back(cell);
    }
  }
  std::vector<bool> chosen;
  chosen.reserve(points.size());
  for (const Point& point : points) chosen.push_back(!liesOn(cut.support, point) && reached[keyOf(cellOf(point))]);
  return chosen;
}

std::vector<bool> chosenBy(const Cut& cut, const SceneObject& cloud) {
  std::vector<Point> points = cloud.geometry->surface().points;
  for (Point& point : points) point = cut.pose * point;
  if (const auto* seed = std::get_if<Point>(&cut.chosen)) {
    return pieceNear(points, cut, *seed, std::max(kLinkMetres, 1.01 * cloud.voxelSize));
  }
  std::vector<bool> chosen;
  chosen.reserve(points.size());
  for (const Point& point : points) {
    chosen.push_back(!liesOn(cut.support, point) && std::get<Eigen::AlignedBox3d>(cut.chosen).contains(point));
  }
  return chosen;
}

}  // namespace

SceneObject partOf(const SceneObject& cloud, const Cut& cut) {
  if (!cloud.isCloud()) throw InputError("only a cloud can be cut");
  const Cloud& whole = cloud.geometry->surface();
  const std::vector<bool> chosen = chosenBy(cut, cloud);
  Mesh kept;
  for (int index = 0; index < whole.size(); ++index) {
    if (chosen[index] != cut.rest) kept.vertices.add(whole.points[index], whole.colors[index]);
  }
  if (kept.vertices.size() == 0) {
    throw InputError(cut.rest ? "that is the whole cloud, which can be turned as it is"
                              : "no point above the table is there");
  }
  SceneObject part = cloud;
  part.geometry = std::make_shared<const Geometry>(std::vector{std::move(kept)});
  if (auto* file = std::get_if<GeometryFile>(&part.source)) file->cuts.push_back(cut);
  if (!cut.rest) part.record = {};
  return part;
}

Scene withPartCutOut(Scene scene, int cloud, const std::variant<Point, Eigen::AlignedBox3d>& chosen,
                     const Pose& frame) {
  const SceneObject whole = scene.objects.at(cloud);
  Cut cut{chosen, frame.inverse() * whole.pose, movedPlane(scene.support, frame.inverse())};
  scene.objects.push_back(partOf(whole, cut));
  scene.objects.back().name += ", part " + std::to_string(scene.objects.size() - 1);
  cut.rest = true;
  scene.objects[cloud] = partOf(whole, cut);
  return scene;
}

}  // namespace fourtran
