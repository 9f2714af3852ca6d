#include "model/scene/solid.h"

#include <unsupported/Eigen/BVH>

namespace fourtran {
namespace {

using Triangle = Eigen::Matrix3d;
using Box = Eigen::AlignedBox3d;

Box boxOf(const Triangle& triangle) {
  return {triangle.rowwise().minCoeff(), triangle.rowwise().maxCoeff()};
}

Point normalOf(const Triangle& triangle) {
  return (triangle.col(1) - triangle.col(0)).cross(triangle.col(2) - triangle.col(0));
}

bool anyEdgePierces(const Triangle& edges, const Triangle& face) {
  return piercing(face, edges.col(0), edges.col(1)) || piercing(face, edges.col(1), edges.col(2)) ||
         piercing(face, edges.col(2), edges.col(0));
}

/// Eigen's query of two trees. The second's boxes and triangles are moved by `pose`.
struct Crossing {
  const Pose& pose;
  bool found = false;

  bool intersectVolumeVolume(const Box& a, const Box& b) const { return a.intersects(b.transformed(pose)); }
  bool intersectVolumeObject(const Box& a, const Triangle& b) const { return a.intersects(boxOf(pose * b)); }
  bool intersectObjectVolume(const Triangle& a, const Box& b) const { return intersectVolumeVolume(boxOf(a), b); }
  bool intersectObjectObject(const Triangle& a, const Triangle& b) {
    const Triangle moved = pose * b;
    found = boxOf(a).intersects(boxOf(moved)) && (anyEdgePierces(a, moved) || anyEdgePierces(moved, a));
    return found;
  }
};

/// Eigen's query of one tree.
struct Probe {
  Point from;
  Point to;
  std::optional<Solid::Hit> first;

  bool intersectVolume(const Box& box) const { return box.intersects(Box(from).extend(to)); }
  bool intersectObject(const Triangle& triangle) {
    const std::optional<double> along = piercing(triangle, from, to);
    if (along && (!first || *along < first->along)) first = {*along, normalOf(triangle).normalized()};
    return false;
  }
};

}  // namespace

std::optional<double> piercing(const Eigen::Matrix3d& triangle, const Point& from, const Point& to) {
  const Point normal = normalOf(triangle);
  const double before = normal.dot(from - triangle.col(0));
  const double after = normal.dot(to - triangle.col(0));
  if (before * after > 0 || before == after) return {};
  const double along = before / (before - after);
  const Point point = from + along * (to - from);
  for (int corner = 0; corner < 3; ++corner) {
    const Point edge = triangle.col((corner + 1) % 3) - triangle.col(corner);
    // A little wide, so that nothing slips between two triangles through their shared edge.
    if (edge.cross(point - triangle.col(corner)).dot(normal) < -1e-9 * normal.squaredNorm()) return {};
  }
  return along;
}

struct Solid::Tree {
  std::vector<Triangle> triangles;
  Eigen::KdBVH<double, 3, Triangle> index;
};

Solid::Solid(std::span<const Mesh> meshes) {
  const auto tree = std::make_shared<Tree>();
  std::vector<Box> boxes;
  for (const Mesh& mesh : meshes) {
    const std::vector<Point>& points = mesh.vertices.points;
    for (const Eigen::Vector3i& corners : mesh.triangles) {
      tree->triangles.emplace_back() << points[corners[0]], points[corners[1]], points[corners[2]];
      boxes.push_back(boxOf(tree->triangles.back()));
    }
  }
  tree->index.init(tree->triangles.begin(), tree->triangles.end(), boxes.begin(), boxes.end());
  tree_ = tree;
}

bool Solid::crosses(const Solid& other, const Pose& pose) const {
  Crossing crossing{pose};
  Eigen::BVIntersect(tree_->index, other.tree_->index, crossing);
  return crossing.found;
}

std::optional<Solid::Hit> Solid::firstHit(const Point& from, const Point& to) const {
  Probe probe{from, to};
  Eigen::BVIntersect(tree_->index, probe);
  return probe.first;
}

double Solid::heightOver(const SupportPlane& plane) const {
  double least = INFINITY;
  for (const Triangle& triangle : tree_->triangles) {
    least = std::min(least, (plane.normal().transpose() * triangle).minCoeff() + plane.offset());
  }
  return least;
}

}  // namespace fourtran
