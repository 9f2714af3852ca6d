#pragma once

#include <optional>

#include "model/scene/geometry.h"

namespace fourtran {

/// Triangles, indexed for finding what touches them. They need not be watertight. It is cheap to copy.
class Solid {
 public:
  struct Hit {
    /// From 0 at the segment's start to 1 at its end.
    double along = 0;
    /// Of unit length, on either side.
    Point normal;
  };

  explicit Solid(std::span<const Mesh> meshes);

  /// Whether its surface crosses that of `other`, which has `pose` in this one's frame.
  bool crosses(const Solid& other, const Pose& pose) const;
  std::optional<Hit> firstHit(const Point& from, const Point& to) const;
  /// The least signed distance of a corner from `plane`.
  double heightOver(const SupportPlane& plane) const;

 private:
  struct Tree;
  std::shared_ptr<const Tree> tree_;
};

/// Where a segment passes through a triangle whose corners are the columns, from 0 to 1.
std::optional<double> piercing(const Eigen::Matrix3d& triangle, const Point& from, const Point& to);

}  // namespace fourtran
