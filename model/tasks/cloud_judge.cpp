#include "model/tasks/cloud_judge.h"

#include "model/scene/hand.h"
#include "model/scene/voxels.h"

namespace fourtran {

bool straddles(Points object, Points scene, const Pose& grasp) {
  const Pose toGripper = grasp.inverse();
  const double opening = openingFor(object, grasp);
  return std::ranges::any_of(object,
                             [&](const Point& point) { return isBetweenFingers(toGripper * point, opening); }) &&
         std::ranges::none_of(scene, [&](const Point& point) { return isInsideHand(toGripper * point, opening); });
}

Verdict judge(const DemonstratedStep& step, const PickAndPlace& action) {
  Verdict verdict{gapBetweenGrasps(action.pick, step.pick),
                  gapBetween(action.place * action.pick.inverse() * step.pick, step.place)};
  const Observation& view = step.views.front();
  // Finer than any policy's voxels, so that a thin wall shows.
  const Voxels voxels = voxelise(view, view.lattice().withSpacing(view.lattice().spacing / 2));
  const std::vector<Point> object =
      gather(voxels.centroids, connectedPiece(voxels.centroids, step.pick.translation(), 0.015, 0.3));
  if (!verdict.pick.within(kSuccessTolerance) && !straddles(object, voxels.centroids, action.pick)) {
    verdict.failure = "the fingers do not close cleanly on the demonstrated object";
  } else if (!verdict.place.within(kSuccessTolerance)) {
    verdict.failure = "the object does not end where the demonstration left it";
  }
  return verdict;
}

}  // namespace fourtran
