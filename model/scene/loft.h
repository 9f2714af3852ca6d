#pragma once

#include <functional>

#include "model/scene/geometry.h"

namespace fourtran {

/// A closed loop of points, anticlockwise seen from +z.
using Loop = std::vector<Point>;

/// `corners` points at height `z`, at a distance from the z axis that depends on their azimuth.
Loop polarLoop(int corners, double z, const std::function<double(double)>& radiusAt);
Loop circle(int corners, double radius, double z);

/// Builds a mesh by skinning stacks of loops. A stack that runs outwards, up and inwards again faces out.
class Loft {
 public:
  /// All `loops` have the same number of points.
  Loft& skin(const std::vector<Loop>& loops, const Color& color, const Pose& pose = Pose::Identity());
  /// Spins a profile of (radius, height) pairs about z.
  Loft& revolve(const std::vector<Eigen::Vector2d>& profile, const Color& color, const Pose& pose = Pose::Identity());
  /// A round bar along a path in the xz plane.
  Loft& tube(const std::vector<Point>& path, double radius, const Color& color);
  Loft& box(const Point& low, const Point& high, const Color& color, const Pose& pose = Pose::Identity());

  /// A level face: what an odd number of `outlines` enclose. They have one z, and do not cross.
  Loft& face(const std::vector<Loop>& outlines, const Color& color);
  /// From `outline` straight up or down to the height `to`.
  Loft& wall(const Loop& outline, double to, const Color& color);

  Mesh mesh() const { return mesh_; }

 private:
  Mesh mesh_;
};

}  // namespace fourtran
