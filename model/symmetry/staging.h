#pragma once

#include "model/symmetry/posing.h"

namespace fourtran {

/// A scene's points, arranged so that a motion changes nothing but their poses: there is no table, no camera looks
/// again, and nothing leaves the grid.
class Staging {
 public:
  /// For turning the scene as one, by lattice rotations. On a grid that stays where it is, the scene is shifted by
  /// whole voxels into the largest cube that is clear of the border and the table, and what does not fit is left out.
  /// Throws NoAction.
  static Staging ofWhole(const Policy& policy, const Scene& scene, const Observation& observation,
                         const Decision& decision);
  /// For turning the picked object and the target, each as it likes. They are alone, whole, and too far apart to see
  /// each other. If the policy only picks, or the scene has one object, there is one part. Throws NoAction.
  static Staging ofPair(const Policy& policy, const Scene& scene, const Reference& reference);

  int parts() const { return countOf(clouds_); }
  /// The share of the points that was left out.
  double shareExcluded() const { return shareExcluded_; }
  /// Turns a part about its own pivot.
  Pose turn(int part, const Rotation& rotation) const;

  /// Of a pair: a turn, and a shift of up to four voxels where there is room.
  Pose randomMotion(int part, const RotationGroup& group, Random& random) const;

  /// These take one motion for each part.
  Observation observed(std::span<const Pose> motions) const;
  /// The nearest thing that the window can open. It has all the points.
  Scene posed(std::span<const Pose> motions) const;
  /// Runs the policy with nothing moved. Throws NoAction.
  Reference reference(const Policy& policy, const ChosenTolerances& chosen, const std::stop_token& stop) const;

 private:
  Scene scene_;
  std::vector<Cloud> clouds_;
  std::vector<Point> pivots_;
  /// How far each may shift along each axis.
  std::vector<Point> slacks_;
  /// Only for a planar policy, which measures heights from it.
  std::optional<SupportPlane> table_;
  bool whole_ = false;
  /// If it is set, rotations that keep its shape turn about its exact centre.
  std::optional<Lattice> grid_;
  bool latticeTurns_ = false;
  double shareExcluded_ = 0;
};

}  // namespace fourtran
