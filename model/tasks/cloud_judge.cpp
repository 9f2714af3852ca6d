#include "model/tasks/cloud_judge.h"

#include "model/group/rotation_group.h"
#include "model/scene/hand.h"
#include "model/scene/height_map.h"
#include "model/scene/voxels.h"

namespace fourtran {

namespace {

constexpr const char* kMisplaced = "the object does not end where the demonstration left it";

Verdict judgeFromAbove(const DemonstratedStep& step, const PickAndPlace& action) {
  const auto level = [](Pose pose) {
    return poseOf(RotationGroup::so2().shiftPart(pose.translation()), pose.linear());
  };
  Verdict verdict{gapBetweenGrasps(level(action.pick), level(step.pick)),
                  gapBetween(level(action.place * action.pick.inverse() * step.pick), level(step.place))};
  const Voxels pixels = pixelise(step.views.front(), kPixelMetres);
  const std::vector<int> object = connectedPiece(pixels.centroids, step.pick.translation(), 4 * kPixelMetres, 0.3);
  const auto isUnder = [&](int pixel) {
    return (pixels.centroids[pixel] - action.pick.translation()).head<2>().norm() < kPixelMetres;
  };
  if (!verdict.pick.within(kPlanarTolerance) && std::ranges::none_of(object, isUnder)) {
    verdict.failure = "the gripper does not come down on the demonstrated object";
  } else if (!verdict.place.within(kPlanarTolerance)) {
    verdict.failure = kMisplaced;
  }
  return verdict;
}

}  // namespace

bool straddles(Points object, Points scene, const Pose& grasp) {
  const Pose toGripper = grasp.inverse();
  const double opening = openingFor(object, grasp);
  return std::ranges::any_of(object,
                             [&](const Point& point) { return isBetweenFingers(toGripper * point, opening); }) &&
         std::ranges::none_of(scene, [&](const Point& point) { return isInsideHand(toGripper * point, opening); });
}

Verdict judge(const DemonstratedStep& step, const PickAndPlace& action, bool planar) {
  if (planar) return judgeFromAbove(step, action);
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
    verdict.failure = kMisplaced;
  }
  return verdict;
}

}  // namespace fourtran
