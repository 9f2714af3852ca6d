#include "model/symmetry/posing.h"
#include "model/scene/workspace.h"

namespace fourtran {

Scene movedScene(Scene scene, const Pose& motion) {
  for (SceneObject& object : scene.objects) object.pose = motion * object.pose;
  scene.support = movedPlane(scene.support, motion);
  scene.lattice = scene.lattice.moved(motion);
  scene.lattice.size = scene.lattice.size.cwiseMin(kLongestSide);
  return scene;
}

bool hasSameObjects(const Scene& a, const Scene& b) {
  return std::ranges::equal(a.objects, b.objects, {}, &SceneObject::geometry, &SceneObject::geometry);
}

std::vector<Pose> motionsBetween(const Scene& reference, const Scene& moved) {
  std::vector<Pose> motions;
  motions.reserve(reference.objects.size());
  for (int object = 0; object < countOf(reference.objects); ++object) {
    motions.push_back(moved.objects.at(object).pose * reference.objects[object].pose.inverse());
  }
  return motions;
}

bool changesView(const Scene& reference, const Scene& moved) {
  return moved.sensing != Sensing::Whole &&
         !std::ranges::equal(reference.objects, moved.objects,
                             [](const auto& a, const auto& b) { return a.isCloud() || a.pose.isApprox(b.pose); });
}

Point pivotOf(const Lattice& grid, const RotationGroup& group) {
  const Eigen::ArrayXi sides = grid.size(group.shiftAxes());
  int block = 8;
  while (std::ranges::any_of(sides, [&](int side) { return side % block != 0; })) block /= 2;
  if (std::ranges::all_of(sides, [&](int side) { return (side - sides[0]) % (2 * block) == 0; })) return grid.centre;
  Point pivot = grid.centre;
  for (const int axis : group.shiftAxes()) {
    const int cells = grid.size[axis] / 2 / block * block;
    pivot[axis] = grid.corner()[axis] + grid.spacing * cells;
  }
  return pivot;
}

Pose snappedToLattice(const Pose& motion, const Point& centre, const Lattice& grid, const RotationGroup& group) {
  const Rotation rotation = std::ranges::min(
      group.latticeRotations(), {}, [&](const Rotation& turn) { return (turn - motion.linear()).squaredNorm(); });
  const Pose turn = turnAbout(grid.corner(), rotation);
  const Point cells = ((motion * centre - turn * centre) / grid.spacing).array().round();
  return poseOf(grid.spacing * cells) * turn;
}

Poser::Poser(Scene pinned, const Reference& reference, const Policy& policy)
    : pinned_(std::move(pinned)),
      group_(&policy.symmetry()),
      grid_(reference.decision().pick.field->lattice(Level::Fine)),
      gridFollows_(policy.followsLattice()),
      picked_(reference.carrier(Phase::Pick)),
      target_(reference.carrier(Phase::Place)) {}

Poser Poser::with(int other) const {
  Poser poser = *this;
  poser.other_ = other;
  return poser;
}

Point Poser::pivot(Mover mover) const {
  if (mover != Mover::Whole) return pinned_.objects[objectOf(mover)].centre();
  if (!gridFollows_) return pivotOf(grid_, *group_);
  // About the objects, so that they stay in view.
  return (pinned_.objects[picked_].centre() + pinned_.objects[target_].centre()) / 2;
}

Scene Poser::posed(Scene scene, Mover mover, const Pose& motion) const {
  if (mover == Mover::Whole) return movedScene(pinned_, motion);
  scene.objects.at(objectOf(mover)).pose = motion * pinned_.objects[objectOf(mover)].pose;
  return scene;
}

}  // namespace fourtran
