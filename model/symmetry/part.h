#pragma once

#include "model/scene/scene.h"

namespace fourtran {

/// Points of an observation that move as one. A check knows them; the policy does not.
class Part {
 public:
  /// Keeps a sample of them.
  explicit Part(Points points);
  /// Without any points of the table.
  static Part of(const SceneObject& object, const std::optional<SupportPlane>& support);

  /// Roughly; infinite if it has no points.
  double distanceTo(const Point& point) const;
  /// The same to `other`, once that has moved by `motion`.
  double distanceTo(const Part& other, const Pose& motion) const;
  /// The share of its points that are inside just one of the two grids.
  double shareLost(const Lattice& before, const Pose& motion, const Lattice& after) const;
  /// How far voxelising the moved points is from moving the voxels, as a relative norm of occupancies.
  double resamplingError(const Lattice& before, const Pose& motion, const Lattice& after) const;

 private:
  std::vector<Point> points_;
  /// A thinner sample, for distances.
  std::vector<Point> outline_;
};

/// The index of the one of `parts` that is nearest to `point`, after each has made its motion, if those are given.
int nearestPart(std::span<const Part> parts, const Point& point, std::span<const Pose> motions = {});

}  // namespace fourtran
