#include "model/train/augment.h"

#include "model/policy/surroundings.h"

#include <algorithm>

namespace fourtran {
namespace {

bool inAny(std::span<const Ball> balls, const Point& point) {
  return std::ranges::any_of(balls, [&](const Ball& ball) { return ball.holds(point); });
}

/// Depths are in pixels.
struct Pixel {
  int point = -1;
  float depth = INFINITY;
  float front = INFINITY;

  void meet(int index, float at, bool onRay) {
    front = std::min(front, at);
    if (!onRay || at >= depth) return;
    point = index;
    depth = at;
  }
  /// A ray that slips between the points of a near surface would show what no camera sees.
  bool sees() const { return depth < front + 2; }
};

/// What three or four distant cameras would see, which look along about +z of the `rig`.
Cloud seenFromOneSide(const Cloud& cloud, const Rotation& rig, double spacing, double voxelSize, Random& random) {
  const double pixelSize = random.uniform(0.55, 0.95) * voxelSize;
  // A ray meets only the points that are near it. The whole pixel's nearest would thicken every edge.
  const auto window = static_cast<float>(std::min(1.0, 1.5 * spacing / pixelSize));
  const int blocked = random.below(12);
  const auto all = Eigen::Matrix3Xd::Map(cloud.points.front().data(), 3, cloud.size());
  const Point middle = all.rowwise().mean();
  const Eigen::Matrix3Xf centred = ((all.colwise() - middle) / pixelSize).cast<float>();
  float radius = 0;
  for (const auto& point : centred.colwise()) radius = std::max(radius, point.norm() + 1);
  const int side = static_cast<int>(2 * radius) + 2;
  Cloud seen;
  for (int camera = 0; camera < 4; ++camera) {
    if (camera == blocked) continue;
    const Rotation toCamera = turnY(camera == 0 ? 0 : radians(55)) * turnZ(2 * kPi * camera / 3) * rig;
    const Eigen::Matrix3f turn = toCamera.cast<float>();
    const float corner = radius + static_cast<float>(random.uniform());
    std::vector<Pixel> pixels(static_cast<std::size_t>(side) * side);
    for (int index = 0; index < cloud.size(); ++index) {
      const Eigen::Array3f at = (turn * centred.col(index)).array() + corner;
      const Eigen::Array2i cell = at.head<2>().cast<int>();
      pixels[cell.x() * side + cell.y()].meet(index, at.z(), (at.head<2>() - cell.cast<float>()).maxCoeff() <= window);
    }
    for (const Pixel& pixel : pixels) {
      if (pixel.sees()) seen.add(cloud.points[pixel.point], cloud.colors[pixel.point]);
    }
  }
  return seen.size() > 0 ? seen : cloud;
}

/// Thinned unevenly, with holes and noise.
Cloud degraded(const Cloud& cloud, double keptShare, double scale, Random& random) {
  const auto anyPoint = [&] { return cloud.points[random.below(cloud.size())]; };
  std::vector<Ball> holes;
  if (random.chance(0.5)) holes.push_back({anyPoint(), scale * random.uniform(0.005, 0.025)});

  // Sensors sample some parts of a surface more densely than others.
  const Eigen::Vector3d wave = random.normalVector(40);
  const double phase = random.uniform(0, 2 * kPi);
  const double unevenness = random.uniform(0, 0.15);
  const double noise = random.uniform(0, 0.001);
  const Color cast = random.normalVector(0.02).cast<float>();

  Cloud worse;
  for (int index = 0; index < cloud.size(); ++index) {
    const Point& point = cloud.points[index];
    if (!random.chance(keptShare) || inAny(holes, point)) continue;
    if (random.chance(unevenness * (1 + std::sin(wave.dot(point) + phase)))) continue;
    worse.add(point + random.normalVector(noise), cloud.colors[index] + cast);
  }
  return worse.size() > 0 ? worse : cloud;
}

}  // namespace

Cloud inside(const Cloud& cloud, std::span<const Ball> balls) {
  Cloud near;
  for (int index = 0; index < cloud.size(); ++index) {
    if (inAny(balls, cloud.points[index])) near.add(cloud.points[index], cloud.colors[index]);
  }
  return near;
}

Cloud resensed(const Cloud& cloud, double spacing, const Architecture& architecture, Random& random,
               const std::optional<Point>& up) {
  if (cloud.size() == 0) return cloud;
  const double voxelSize = architecture.voxelSize;
  const double scale = architecture.scale();
  if (architecture.group->isPlanar()) return degraded(cloud, 1, scale, random);
  const bool dense = spacing < voxelSize / 3;
  // A sparse cloud is one side's already, and has little to spare.
  if (random.chance(dense ? 0.8 : 0.3)) {
    const Rotation rig = up ? turnZ(random.uniform(0, 2 * kPi)) * rotationFromVector(random.normalVector(radians(10))) *
                                  Eigen::Quaterniond::FromTwoVectors(*up, -Point::UnitZ()).toRotationMatrix()
                            : random.rotation();
    return degraded(seenFromOneSide(cloud, rig, spacing, voxelSize, random), 1, scale, random);
  }
  return degraded(cloud, std::pow(spacing / (random.uniform(0.3, 0.5) * voxelSize), 2), scale, random);
}

Voxels binAtRandom(Cloud cloud, const Architecture& architecture, Random& random) {
  const RotationGroup& group = *architecture.group;
  const Rotation turn = group.randomRotation(random);
  for (Point& point : cloud.points) point = turn * point;
  const Lattice lattice = Lattice::around(cloud.points, architecture.voxelSize);
  const auto table = group.isPlanar() ? std::optional(SupportPlane(Point::UnitZ(), 0)) : std::nullopt;
  Voxels voxels = binned({std::move(cloud), lattice, table}, group, architecture.voxelSize);
  for (Point& centroid : voxels.centroids) centroid = turn.transpose() * centroid;
  return voxels;
}

}  // namespace fourtran
