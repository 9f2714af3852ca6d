#include "model/group/geodesic_sphere.h"

#include <map>

#include "model/group/pose.h"

namespace fourtran {
namespace {

GeodesicSphere makeGeodesicSphere() {
  GeodesicSphere sphere{Eigen::Matrix3Xf(3, GeodesicSphere::vertexCount(GeodesicSphere::kSplits)), {{}}};
  // Two poles, and two rings of five between them.
  sphere.vertices.col(10) = Eigen::Vector3f::UnitZ();
  sphere.vertices.col(11) = -Eigen::Vector3f::UnitZ();
  for (int at = 0; at < 10; ++at) {
    sphere.vertices.col(at) = (turnZ(at * kPi / 5) * Point(2, 0, at % 2 == 0 ? 1 : -1).normalized()).cast<float>();
    const int next = (at + 1) % 10;
    const int after = (at + 2) % 10;
    sphere.triangles[0].push_back(at % 2 == 0 ? Eigen::Vector3i(at, next, after) : Eigen::Vector3i(at, after, next));
    sphere.triangles[0].push_back(at % 2 == 0 ? Eigen::Vector3i(10, at, after) : Eigen::Vector3i(11, after, at));
  }
  std::map<std::pair<int, int>, int> middles;
  const auto middleOf = [&](int one, int other) {
    const int vertex = middles.try_emplace(std::minmax(one, other), 12 + countOf(middles)).first->second;
    sphere.vertices.col(vertex) = (sphere.vertices.col(one) + sphere.vertices.col(other)).normalized();
    return vertex;
  };
  for (int split = 0; split < GeodesicSphere::kSplits; ++split) {
    std::vector<Eigen::Vector3i> finer;
    for (const Eigen::Vector3i& corner : sphere.triangles.back()) {
      const Eigen::Vector3i side{middleOf(corner[0], corner[1]), middleOf(corner[1], corner[2]),
                                 middleOf(corner[2], corner[0])};
      finer.insert(finer.end(),
                   {side, {corner[0], side[0], side[2]}, {corner[1], side[1], side[0]}, {corner[2], side[2], side[1]}});
    }
    sphere.triangles.push_back(std::move(finer));
  }
  return sphere;
}

}  // namespace

const GeodesicSphere& GeodesicSphere::shared() {
  static const GeodesicSphere sphere = makeGeodesicSphere();
  return sphere;
}

}  // namespace fourtran
