#pragma once

#include "model/scene/observation.h"

namespace fourtran {

/// The occupied cells of a lattice. Each keeps the centroid of its points, so detail below a cell is not lost.
/// They are ordered brick by brick, which keeps neighbours in the list near each other in space.
struct Voxels {
  Lattice lattice;
  std::vector<int> cells;
  std::vector<Point> centroids;
  std::vector<Color> colors;
  std::vector<float> pointCounts;
  /// Of pixels alone, whose centroids lie on the table: how far above it their points are.
  std::vector<float> heights;

  int size() const { return countOf(cells); }
};

/// Bins the points that are inside `lattice` and off the support plane.
Voxels voxelise(const Observation& observation, const Lattice& lattice);

/// Indices of the points that chains of steps no longer than `link` join to the point nearest `start`, without
/// going further than `reach` from that point.
std::vector<int> connectedPiece(Points points, const Point& start, double link, double reach);

}  // namespace fourtran
