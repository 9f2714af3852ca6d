#pragma once

#include <cstdint>
#include <memory>

#include "model/scene/observation.h"

namespace fourtran {

/// Rows from the top, three bytes a pixel.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgb;
};

/// Coloured vertices of one material. With no triangles they are a cloud.
struct Mesh {
  Cloud vertices;
  std::vector<Eigen::Vector3i> triangles;
  /// A texture multiplies the vertex colours. Its coordinates start at the bottom left, and repeat.
  std::shared_ptr<const Image> texture;
  std::vector<Eigen::Vector2f> textureCoordinates;

  Point pointAt(int triangle, const Eigen::Vector3d& barycentric) const;
  Color colorAt(int triangle, const Eigen::Vector3d& barycentric) const;
  double areaOf(int triangle) const;
};

/// The shape and colour of one rigid object, in its own frame. Immutable, so scenes and their undo history share it.
class Geometry {
 public:
  explicit Geometry(std::vector<Mesh> meshes);

  const std::vector<Mesh>& meshes() const { return meshes_; }
  const Eigen::AlignedBox3d& bounds() const { return bounds_; }
  /// Points spread evenly over every triangle, hidden or not, together with the points of any cloud.
  const Cloud& surface() const { return surface_; }
  std::int64_t vertexCount() const;
  std::int64_t triangleCount() const;

 private:
  std::vector<Mesh> meshes_;
  Eigen::AlignedBox3d bounds_;
  Cloud surface_;
};

}  // namespace fourtran
