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

/// How far along `ray` the nearest drawn heat cube is.
std::optional<double> rangeToHeat(const Picture& picture, const Ray& ray);

/// A click in free space has no depth of its own, so it takes the likeliest point on `ray` that is above the floor.
/// Nothing if the ray misses the workspace.
std::optional<Point> likeliestOn(const Heat& heat, const std::optional<SupportPlane>& floor, const Ray& ray);

}  // namespace fourtran
