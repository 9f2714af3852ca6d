#include "model/scene/geometry.h"

#include <cmath>

namespace fourtran {
namespace {

constexpr double kSampleSpacing = 0.002;
/// A room-sized mesh is sampled more thinly.
constexpr double kMostSamples = 500'000;

double fraction(double value) {
  return value - std::floor(value);
}

/// Walks the triangles, leaving a sample each time `areaPerSample` has gone by.
void sampleTriangles(const Mesh& mesh, double areaPerSample, Cloud& samples) {
  // The R2 low-discrepancy sequence covers a triangle more evenly than random points do.
  constexpr double kPlastic = 1.324717957244746;
  double owed = 0.5;
  for (int triangle = 0; triangle < countOf(mesh.triangles); ++triangle) {
    owed += mesh.areaOf(triangle) / areaPerSample;
    while (owed >= 1) {
      double u = fraction(samples.size() / kPlastic);
      double v = fraction(samples.size() / (kPlastic * kPlastic));
      if (u + v > 1) u = 1 - u, v = 1 - v;
      const Eigen::Vector3d barycentric(1 - u - v, u, v);
      samples.add(mesh.pointAt(triangle, barycentric), mesh.colorAt(triangle, barycentric));
      owed -= 1;
    }
  }
}

template <class Value>
Value blend(const std::vector<Value>& values, const Eigen::Vector3i& corners, const Eigen::Vector3d& barycentric) {
  const auto weights = barycentric.cast<typename Value::Scalar>().eval();
  return weights[0] * values[corners[0]] + weights[1] * values[corners[1]] + weights[2] * values[corners[2]];
}

}  // namespace

Point Mesh::pointAt(int triangle, const Eigen::Vector3d& barycentric) const {
  return blend(vertices.points, triangles[triangle], barycentric);
}

Color Mesh::colorAt(int triangle, const Eigen::Vector3d& barycentric) const {
  Color color = blend(vertices.colors, triangles[triangle], barycentric);
  if (!texture) return color;
  const Eigen::Vector2f uv = blend(textureCoordinates, triangles[triangle], barycentric);
  const auto pixelOf = [](double coordinate, int pixels) {
    return std::min(static_cast<int>(coordinate * pixels), pixels - 1);
  };
  const std::size_t row = texture->height - 1 - pixelOf(fraction(uv.y()), texture->height);
  const std::uint8_t* pixel = &texture->rgb[3 * (row * texture->width + pixelOf(fraction(uv.x()), texture->width))];
  return color.cwiseProduct(Color(pixel[0], pixel[1], pixel[2]) / 255);
}

double Mesh::areaOf(int triangle) const {
  const Eigen::Vector3i& corners = triangles[triangle];
  const Point& origin = vertices.points[corners[0]];
  return (vertices.points[corners[1]] - origin).cross(vertices.points[corners[2]] - origin).norm() / 2;
}

Geometry::Geometry(std::vector<Mesh> meshes) : meshes_(std::move(meshes)) {
  double area = 0;
  for (const Mesh& mesh : meshes_) {
    for (const Point& point : mesh.vertices.points) bounds_.extend(point);
    for (int triangle = 0; triangle < countOf(mesh.triangles); ++triangle) area += mesh.areaOf(triangle);
  }
  for (const Mesh& mesh : meshes_) {
    sampleTriangles(mesh, std::max(kSampleSpacing * kSampleSpacing, area / kMostSamples), surface_);
    if (mesh.triangles.empty()) surface_.append(mesh.vertices);
  }
}

std::int64_t Geometry::vertexCount() const {
  std::int64_t count = 0;
  for (const Mesh& mesh : meshes_) count += mesh.vertices.size();
  return count;
}

std::int64_t Geometry::triangleCount() const {
  std::int64_t count = 0;
  for (const Mesh& mesh : meshes_) count += countOf(mesh.triangles);
  return count;
}

}  // namespace fourtran
