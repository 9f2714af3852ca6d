#include "model/train/augment.h"

#include <algorithm>

namespace fourtran {
namespace {

struct Ball {
  Point centre;
  double radius;
};

bool inAny(const std::vector<Ball>& balls, const Point& point) {
  return std::ranges::any_of(
      balls, [&](const Ball& ball) { return (point - ball.centre).squaredNorm() < ball.radius * ball.radius; });
}

Cloud around(const Cloud& cloud, Points focus, double radius, Random& random) {
  std::vector<Ball> kept{{cloud.points[random.below(cloud.size())], 0.1}};
  for (const Point& centre : focus) kept.push_back({centre, radius});
  Cloud near;
  for (int index = 0; index < cloud.size(); ++index) {
    if (inAny(kept, cloud.points[index])) near.add(cloud.points[index], cloud.colors[index]);
  }
  return near;
}

/// What four distant cameras on one random side would see of the points: the nearest in each pixel.
Cloud seenFromOneSide(const Cloud& cloud, double pixelSize, Random& random) {
  const Rotation rig = random.rotation();
  Cloud seen;
  for (int camera = 0; camera < 4; ++camera) {
    const Rotation toCamera = turnY(camera == 0 ? 0 : radians(55)) * turnZ(2 * kPi * camera / 3) * rig;
    const Eigen::Matrix3Xd points =
        toCamera / pixelSize * Eigen::Matrix3Xd::Map(cloud.points.front().data(), 3, cloud.size());
    const Eigen::Matrix2Xi pixels = (points.colwise() - points.rowwise().minCoeff()).topRows<2>().cast<int>();
    Eigen::MatrixXi nearest = Eigen::MatrixXi::Constant(pixels.row(0).maxCoeff() + 1, pixels.row(1).maxCoeff() + 1, -1);
    for (int index = 0; index < cloud.size(); ++index) {
      int& winner = nearest(pixels(0, index), pixels(1, index));
      if (winner < 0 || points(2, index) > points(2, winner)) winner = index;
    }
    for (const int winner : nearest.reshaped()) {
      if (winner >= 0) seen.add(cloud.points[winner], cloud.colors[winner]);
    }
  }
  return seen;
}

Cloud degrade(const Cloud& cloud, Random& random) {
  constexpr double kMostPoints = 8000;
  const auto anyPoint = [&] { return cloud.points[random.below(cloud.size())]; };
  std::vector<Ball> holes;
  for (int hole = random.below(10); hole > 0; --hole) holes.push_back({anyPoint(), random.uniform(0.005, 0.025)});

  // Sensors sample some parts of a surface more densely than others.
  const Eigen::Vector3d wave = random.normalVector(40);
  const double phase = random.uniform(0, 2 * kPi);
  const double densest = std::min(1.0, random.uniform(0.3, 1) * kMostPoints / cloud.size());
  const double unevenness = random.uniform(0, 0.3);
  const double noise = random.uniform(0, 0.0015);
  const Color cast = random.normalVector(0.02).cast<float>();

  Cloud degraded;
  for (int index = 0; index < cloud.size(); ++index) {
    const Point& point = cloud.points[index];
    if (!random.chance(densest) || inAny(holes, point)) continue;
    if (random.chance(unevenness * (1 + std::sin(wave.dot(point) + phase)))) continue;
    degraded.add(point + random.normalVector(noise), cloud.colors[index] + cast);
  }
  return degraded.size() > 0 ? degraded : cloud;
}

}  // namespace

Cloud resense(const Cloud& cloud, Points focus, double radius, double voxelSize, Random& random) {
  Cloud near = around(cloud, focus, radius, random);
  if (random.chance(0.4)) near = seenFromOneSide(near, 0.7 * voxelSize, random);
  return degrade(near, random);
}

Voxels binAtRandom(Cloud cloud, double voxelSize, Random& random) {
  const Rotation turn = random.rotation();
  Eigen::AlignedBox3d bounds;
  for (Point& point : cloud.points) bounds.extend(point = turn * point);
  const Lattice lattice{bounds.center(), (bounds.sizes() / voxelSize).cast<int>().array() + 2, voxelSize};
  Voxels voxels = voxelise({std::move(cloud), lattice}, lattice);
  for (Point& centroid : voxels.centroids) centroid = turn.transpose() * centroid;
  return voxels;
}

}  // namespace fourtran
