#pragma once

#include "model/base/random.h"
#include "model/policy/architecture.h"

namespace fourtran {

/// Other ways in which a cloud might have been sensed.

struct Ball {
  Point centre;
  double radius;

  bool holds(const Point& point) const { return (point - centre).squaredNorm() < radius * radius; }
};

/// The points that are in any of the balls.
Cloud inside(const Cloud& cloud, std::span<const Ball> balls);

/// Perhaps from one random side, and thinned unevenly, with holes and noise. Its points lie `spacing` apart.
/// With `up`, that is the side. In the plane there is no other side than the top.
Cloud resensed(const Cloud& cloud, double spacing, const Architecture& architecture, Random& random,
               const std::optional<Point>& up = {});

/// Bins on a lattice that is turned at random. The voxels are given in the cloud's own frame, so labels need not move.
/// In the plane, the table is z = 0.
Voxels binAtRandom(Cloud cloud, const Architecture& architecture, Random& random);

}  // namespace fourtran
