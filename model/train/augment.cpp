#include "model/train/augment.h"

#include <algorithm>
#include "model/train/tune.h"

namespace fourtran {
namespace {

struct Ball {
  Point centre;
  double radius;
};

bool inAny(const std::vector<Ball>& balls, const Point& point) {
  return std::ranges::any_of(balls, [&](const Ball& ball) { return (point - ball.centre).squaredNorm() < ball.radius * ball.radius; });
}

Cloud degrade(const Cloud& cloud, Points focus, double radius, Random& random) {
  const double kMostPoints = tune("MOST", 12000);
  const auto anyPoint = [&] { return cloud.points[random.below(cloud.size())]; };
  std::vector<Ball> kept{{anyPoint(), 0.1}};
  for (const Point& centre : focus) kept.push_back({centre, radius});
  std::vector<Ball> holes;
  for (int hole = random.below(static_cast<int>(tune("HOLES", 10))); hole > 0; --hole) holes.push_back({anyPoint(), random.uniform(0.005, 0.025)});

  // Sensors sample some parts of a surface more densely than others.
  const Eigen::Vector3d wave = random.normalVector(40);
  const double phase = random.uniform(0, 2 * kPi);
  const double densest = std::min(1.0, random.uniform(0.3, 1) * kMostPoints / cloud.size());
  const double unevenness = random.uniform(0, tune("UNEVEN", 0.3));
  const double noise = random.uniform(0, tune("NOISE", 0.0015));
  const Color cast = random.normalVector(0.02).cast<float>();

  Cloud degraded;
  for (int index = 0; index < cloud.size(); ++index) {
    const Point& point = cloud.points[index];
    if (!random.chance(densest) || !inAny(kept, point) || inAny(holes, point)) continue;
    if (random.chance(unevenness * (1 + std::sin(wave.dot(point) + phase)))) continue;
    degraded.add(point + random.normalVector(noise), cloud.colors[index] + cast);
  }
  return degraded.size() > 0 ? degraded : cloud;
}

}  // namespace

Cloud foreground(const Observation& observation) {
  const Eigen::AlignedBox3d workspace = observation.lattice().bounds();
  const Cloud& all = observation.cloud();
  Cloud cloud;
  for (int index = 0; index < all.size(); ++index) {
    const Point& point = all.points[index];
    if (workspace.contains(point) && !observation.isSupport(point)) cloud.add(point, all.colors[index]);
  }
  return cloud;
}

Voxels resense(const Cloud& cloud, Points focus, double radius, double voxelSize, Random& random) {
  Cloud turned = degrade(cloud, focus, radius, random);
  const Rotation turn = random.rotation();
  Eigen::AlignedBox3d bounds;
  for (Point& point : turned.points) bounds.extend(point = turn * point);
  const Lattice lattice{bounds.center(), (bounds.sizes() / voxelSize).cast<int>().array() + 2, voxelSize};
  Voxels voxels = voxelise({std::move(turned), lattice}, lattice);
  for (Point& centroid : voxels.centroids) centroid = turn.transpose() * centroid;
  return voxels;
}

}  // namespace fourtran
