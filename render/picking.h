#pragma once

#include "render/viewpoint.h"

namespace fourtran {

struct ObjectHit {
  int object;
  /// Along the ray.
  double range;
};

/// The nearest object on `ray`. A cloud's points are hit within `slack` radians.
std::optional<ObjectHit> objectAt(const Scene& scene, const Ray& ray, double slack);

struct CellHit {
  /// Inside the cell.
  Point point;
  /// Zero for a glyph, which is drawn over everything else.
  double range;
};

/// The glyph, heat cube or tile of the slice that is seen along `ray`.
std::optional<CellHit> cellAt(const Picture& picture, const Ray& ray);

/// A click in free space has no depth of its own, so it takes the likeliest point on `ray` that is above the floor.
/// Nothing if the ray misses the workspace.
std::optional<Point> likeliestOn(const Heat& heat, const std::optional<SupportPlane>& floor, const Ray& ray);

}  // namespace fourtran
