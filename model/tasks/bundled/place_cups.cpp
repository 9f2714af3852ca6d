#include "model/scene/solid.h"
#include "model/tasks/bundled/bundled.h"
#include "model/tasks/shapes.h"

namespace fourtran {
namespace {

constexpr int kSpokes = 4;
constexpr double kSpokeLength = 0.104;

/// In the tree's frame: the origin is on the pole's axis, x runs along the spoke, and z is up from it. Spoke 0 is
/// highest.
Pose spokeFrame(int spoke) {
  return poseOf({0, 0, 0.262 - 0.045 * spoke}, turnZ(spoke * kPi / 2) * turnY(radians(-20)));
}

Loft mugTree(const Color& color) {
  Loft tree;
  tree.revolve({{0, 0}, {0.058, 0}, {0.058, 0.011}, {0.054, 0.015}, {0, 0.015}}, color);
  tree.revolve(roundedRod(0.009, 0.015, 0.318), color);
  for (int spoke = 0; spoke < kSpokes; ++spoke) {
    tree.revolve(roundedRod(0.0065, 0.004, kSpokeLength), color,
                 spokeFrame(spoke) * poseOf(Point::Zero(), turnY(kPi / 2)));
  }
  return tree;
}

/// Whether a spoke's axis passes through the loop of the handle, at least 10 mm short of its tip.
bool hangsOnASpoke(const Pose& mug) {
  const std::vector<Point> handle = mugHandle();
  for (int spoke = 0; spoke < kSpokes; ++spoke) {
    const Pose inMug = mug.inverse() * spokeFrame(spoke);
    for (int corner = 1; corner + 1 < countOf(handle); ++corner) {
      Eigen::Matrix3d slice;
      slice << handle.front(), handle[corner], handle[corner + 1];
      if (piercing(slice, inMug.translation(), inMug * Point(kSpokeLength - 0.01, 0, 0))) return true;
    }
  }
  return false;
}

}  // namespace

Task placeCups() {
  Task task{.name = "place-cups",
            .hint = "Drag a ring to turn the teal mug, or drag any object to move it. The policy follows.",
            .shapes = {{"mug-tree", mugTree}},
            .object = {"Teal mug", looksOf("mug", {teal()}), {-0.065, -0.125, 230}},
            .target = {.label = "Mug tree",
                       .looks = looksOf("mug-tree", {{0.72F, 0.53F, 0.34F}}),
                       .shownAt = {0.053, 0.125, -70},
                       .headroom = 0.03},
            .others = {{"Second mug", looksOf("mug", distractorColors()), {-0.15, 0.1, 20}},
                       {"Third mug", looksOf("mug", distractorColors()), {0.15, -0.04, 30}}},
            .grasps = graspsAlong([](double along) { return wallGrasp(0.031, 0.069, along * radians(40)); }),
            .achieves = hangsOnASpoke,
            .miss = "no spoke is through the handle"};
  // The handle points up, and rests on the spoke. The mug may face either way.
  const Pose byHandle = poseOf({-0.0485, 0, -0.043});
  for (int spoke = 0; spoke < kSpokes; ++spoke) {
    for (const double facing : {kPi / 2, -kPi / 2}) {
      task.goals.push_back(spokeFrame(spoke) * poseOf({0.062, 0, 0}, turnZ(facing) * turnY(-kPi / 2)) * byHandle);
    }
  }
  return task;
}

}  // namespace fourtran
