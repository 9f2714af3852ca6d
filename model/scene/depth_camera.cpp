#include "model/scene/depth_camera.h"

#include <cmath>
#include <limits>

#include "model/scene/height_map.h"

namespace fourtran {
namespace {

constexpr double kNearMetres = 0.01;

/// What a pixel sees. With no mesh it is the support plane, or nothing.
struct Hit {
  double depth = std::numeric_limits<double>::infinity();
  const Mesh* mesh = nullptr;
  int triangle = 0;
  Eigen::Vector3d barycentric = Eigen::Vector3d::Zero();
};

class DepthBuffer {
 public:
  explicit DepthBuffer(const DepthCamera& camera)
      : size_(camera.columns, camera.rows),
        middle_((size_.cast<double>() - 1) / 2),
        parallel_(camera.pitch.has_value()),
        focal_(camera.pitch ? 1 / *camera.pitch : camera.columns / (2 * std::tan(camera.fieldOfViewRadians / 2))),
        hits_(size_.prod()) {}

  const std::vector<Hit>& hits() const { return hits_; }

  /// In the camera's frame.
  Point pointAt(int pixel, double depth) const {
    const auto [row, column] = std::div(pixel, size_.x());
    const Eigen::Array2d across = spreadAt(depth) * ((Eigen::Array2d(column, row) - middle_) / focal_);
    return {across.x(), across.y(), depth};
  }

  void drawPlane(const SupportPlane& plane, const Pose& camera) {
    const double height = plane.signedDistance(camera.translation());
    const Point normal = camera.linear().transpose() * plane.normal();
    for (int pixel = 0; pixel < countOf(hits_); ++pixel) {
      const Point start = pointAt(pixel, 0);
      const double depth = -(height + normal.dot(start)) / normal.dot(pointAt(pixel, 1) - start);
      if (depth > kNearMetres) hits_[pixel].depth = depth;
    }
  }

  void drawMesh(const Mesh& mesh, const Pose& meshToCamera) {
    if (mesh.triangles.empty()) return;
    std::vector<Point> projected;
    projected.reserve(mesh.vertices.points.size());
    for (const Point& vertex : mesh.vertices.points) {
      const Point seen = meshToCamera * vertex;
      const Eigen::Array2d pixel = middle_ + focal_ * seen.head<2>().array() / spreadAt(seen.z());
      projected.emplace_back(pixel.x(), pixel.y(), seen.z());
    }
    for (int triangle = 0; triangle < countOf(mesh.triangles); ++triangle) {
      const Eigen::Vector3i& corners = mesh.triangles[triangle];
      Eigen::Matrix3d vertices;
      vertices << projected[corners[0]], projected[corners[1]], projected[corners[2]];
      drawTriangle(vertices, mesh, triangle);
    }
  }

 private:
  double spreadAt(double depth) const { return parallel_ ? 1 : depth; }

  /// Each column of `vertices` is a corner's pixel coordinates and depth.
  void drawTriangle(const Eigen::Matrix3d& vertices, const Mesh& mesh, int triangle) {
    if (vertices.row(2).minCoeff() < kNearMetres) return;
    const Eigen::Array2d low = vertices.topRows<2>().rowwise().minCoeff().array().ceil().max(0.0);
    const Eigen::Array2d high =
        vertices.topRows<2>().rowwise().maxCoeff().array().floor().min(size_.cast<double>() - 1);
    if ((low > high).any()) return;
    Eigen::Matrix3d corners = vertices;
    corners.row(2).setOnes();
    if (std::abs(corners.determinant()) < 1e-12) return;
    const Eigen::Matrix3d toBarycentric = corners.inverse();
    for (int row = static_cast<int>(low.y()); row <= high.y(); ++row) {
      for (int column = static_cast<int>(low.x()); column <= high.x(); ++column) {
        const Eigen::Vector3d onScreen = toBarycentric * Eigen::Vector3d(column, row, 1);
        if (onScreen.minCoeff() < -1e-9) continue;
        // Through a pinhole, only quantities divided by depth are linear on the screen.
        const Eigen::Vector3d shares =
            parallel_ ? onScreen : Eigen::Vector3d(onScreen.cwiseQuotient(vertices.row(2).transpose()));
        const double depth = parallel_ ? vertices.row(2).dot(shares) : 1 / shares.sum();
        Hit& hit = hits_[row * size_.x() + column];
        if (depth < hit.depth) hit = {depth, &mesh, triangle, shares * spreadAt(depth)};
      }
    }
  }

  Eigen::Array2i size_;
  Eigen::Array2d middle_;
  bool parallel_;
  double focal_;
  std::vector<Hit> hits_;
};

}  // namespace

std::vector<DepthCamera::PixelNoise> DepthCamera::drawNoise(Random random) const {
  std::vector<PixelNoise> noise(1L * columns * rows);
  for (PixelNoise& pixel : noise)
    pixel = {random.normal(depthNoiseMetres), random.normalVector(colorNoise).cast<float>()};
  return noise;
}

Cloud DepthCamera::capture(const Scene& scene, std::span<const PixelNoise> noise) const {
  const Color tableColor(0.55F, 0.5F, 0.45F);
  DepthBuffer buffer(*this);
  if (scene.support) buffer.drawPlane(*scene.support, pose);
  for (const SceneObject& object : scene.objects) {
    for (const Mesh& mesh : object.geometry->meshes()) buffer.drawMesh(mesh, pose.inverse() * object.pose);
  }
  const Eigen::AlignedBox3d workspace = scene.lattice.bounds();
  Cloud cloud;
  for (int pixel = 0; pixel < countOf(buffer.hits()); ++pixel) {
    const Hit& hit = buffer.hits()[pixel];
    const Point point = pose * buffer.pointAt(pixel, hit.depth + noise[pixel].depth);
    if (!workspace.contains(point)) continue;
    const Color color = hit.mesh ? hit.mesh->colorAt(hit.triangle, hit.barycentric) : tableColor;
    cloud.add(point, (color + noise[pixel].tint).cwiseMax(0).cwiseMin(1));
  }
  return cloud;
}

DepthCamera cameraAbove(const Lattice& lattice) {
  // A room is mapped more coarsely.
  constexpr double kMostPixelsAcross = 2048;
  const Lattice pixels =
      lattice.withSpacing(std::max(kPixelMetres, lattice.bounds().sizes().maxCoeff() / kMostPixelsAcross));
  return {.pose = poseOf(lattice.centre + (lattice.bounds().sizes().z() + 1) * Point::UnitZ(), pointingDown()),
          .columns = pixels.size.x(),
          .rows = pixels.size.y(),
          .pitch = pixels.spacing};
}

std::vector<DepthCamera> camerasAround(const Lattice& lattice) {
  const Eigen::AlignedBox3d bounds = lattice.bounds();
  const Point target = bounds.center() - 0.3 * bounds.sizes().z() * Point::UnitZ();
  const double distance = 1.25 * bounds.sizes().maxCoeff();
  const auto lookingFrom = [&](double azimuthDegrees, double elevationDegrees) {
    const Rotation turn = turnZ(radians(azimuthDegrees)) * turnY(radians(-90 - elevationDegrees));
    return DepthCamera{.pose = poseOf(target - distance * turn.col(2), turn)};
  };
  return {lookingFrom(0, 35), lookingFrom(120, 40), lookingFrom(240, 40), lookingFrom(0, 85)};
}

}  // namespace fourtran
