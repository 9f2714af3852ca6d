#pragma once

#include "model/symmetry/reference.h"

namespace fourtran {

/// What is moved in a scene: the picked object (g1), the target (g2), everything as one, or some other object.
enum class Mover : std::uint8_t { Picked, Target, Whole, Other };

/// Objects, table and workspace, moved together.
Scene movedScene(Scene scene, const Pose& motion);
/// Whether the two hold the same objects, however those are posed.
bool hasSameObjects(const Scene& a, const Scene& b);
/// What each object has undergone.
std::vector<Pose> motionsBetween(const Scene& reference, const Scene& moved);
/// Whether cameras see other surfaces in `moved`.
bool changesView(const Scene& reference, const Scene& moved);

/// The point about which all the group's lattice rotations take a grid's cells to cells. It is the exact centre, unless
/// the grid's sides differ in a way that would part a pooling layer's blocks.
Point pivotOf(const Lattice& grid, const RotationGroup& group);
/// The nearest motion that takes the grid's cells to cells, judged at `centre`.
Pose snappedToLattice(const Pose& motion, const Point& centre, const Lattice& grid, const RotationGroup& group);

/// Moves the parts of a pinned scene.
class Poser {
 public:
  Poser(Scene pinned, const Reference& reference, const Policy& policy);

  const Scene& pinned() const { return pinned_; }
  const RotationGroup& group() const { return *group_; }
  const Lattice& grid() const { return grid_; }
  /// For the whole scene, the picked one.
  int objectOf(Mover mover) const {
    return mover == Mover::Target ? target_ : mover == Mover::Other ? other_ : picked_;
  }
  /// With this as the other object.
  Poser with(int other) const;
  /// What it turns about, in the pinned scene.
  Point pivot(Mover mover) const;
  Pose turn(Mover mover, const Rotation& rotation) const { return turnAbout(pivot(mover), rotation); }
  Pose snapped(Mover mover, const Pose& motion) const { return snappedToLattice(motion, pivot(mover), grid_, *group_); }
  /// `scene` with the mover at `motion` from where it was pinned.
  Scene posed(Scene scene, Mover mover, const Pose& motion) const;

 private:
  Scene pinned_;
  const RotationGroup* group_;
  Lattice grid_;
  bool gridFollows_;
  int picked_;
  int target_;
  int other_ = 0;
};

}  // namespace fourtran
