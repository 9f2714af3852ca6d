#include "model/tasks/bundled/bundled.h"
#include "model/tasks/outline.h"
#include "model/tasks/shapes.h"

namespace fourtran {
namespace {

constexpr double kBlockHeight = 0.04;

/// Two bars of 80 x 30.
Loop blockOutline() {
  return outlineOf({{0, 0}, {80, 0}, {80, 30}, {30, 30}, {30, 80}, {0, 80}});
}

Loft ellBlock(const Color& color) {
  return prism(blockOutline(), kBlockHeight, color);
}

/// A wall that clears the block by 3 mm all round.
Loft ellFixture(const Color& color) {
  constexpr double kHeight = 0.02;
  const Loop outer = widened(blockOutline(), 0.013);
  const Loop inner = posedLoop(widened(blockOutline(), 0.003), poseOf({0, 0, kHeight}));
  return Loft()
      .wall(outer, kHeight, color)
      .face({posedLoop(outer, poseOf({0, 0, kHeight})), inner}, color)
      .wall(inner, 0, color);
}

}  // namespace

Task blockInsertion() {
  // Across the middle of either arm: seen from above, nothing tells the two apart but a mirror.
  const Pose corner = poseOf(blockOutline().front());
  return {.name = "block-insertion",
          .hint = "The block goes into its fixture, seen from above. Drag or turn either, and the policy follows.",
          .shapes = {{"ell-block", ellBlock}, {"ell-fixture", ellFixture}},
          .object = {"Block", looksOf("ell-block", {teal()}), {0.02, -0.1, 25}},
          .target = {"Fixture", looksOf("ell-fixture", {{0.66F, 0.67F, 0.70F}}), {-0.01, 0.1, 140}},
          .grasps = {corner * poseOf({0.05, 0.015, kBlockHeight}, pointingDown()),
                     corner * poseOf({0.015, 0.05, kBlockHeight}, turnZ(kPi / 2) * pointingDown())},
          .goals = {Pose::Identity()},
          .miss = "the block is not in the fixture",
          .planar = true};
}

}  // namespace fourtran
