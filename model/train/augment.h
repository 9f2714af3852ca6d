#pragma once

#include "model/base/random.h"
#include "model/scene/voxels.h"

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
/// With `up`, that is the side.
Cloud resensed(const Cloud& cloud, double spacing, double voxelSize, Random& random,
               const std::optional<Point>& up = {});

/// Bins on a lattice that is turned at random. The voxels are given in the cloud's own frame, so labels need not move.
Voxels binAtRandom(Cloud cloud, double voxelSize, Random& random);

}  // namespace fourtran
