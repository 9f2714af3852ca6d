#include "model/tasks/bundled/bundled.h"
#include "model/tasks/shapes.h"

namespace fourtran {
namespace {

constexpr double kPadHeight = 0.012;

/// A coloured top on a dark foot, so that it shows which way is up.
Loft pad(const Color& color) {
  return Loft()
      .box({-0.0365, -0.0365, 0}, {0.0365, 0.0365, 0.005}, {0.16F, 0.17F, 0.19F})
      .box({-0.0375, -0.0375, 0.004}, {0.0375, 0.0375, kPadHeight}, color);
}

}  // namespace

Task stackBlocks() {
  const auto red = looksOf("block", {{0.72F, 0.2F, 0.17F}});
  const auto blue = looksOf("block", {{0.22F, 0.36F, 0.68F}});
  return {.name = "stack-blocks",
          .hint = "Two red blocks go on the pad, one on the other. Drag any of them, and the policy follows.",
          .shapes = {{"pad", pad}},
          .object = {"Red block 1", red, {-0.07, -0.12, 20}},
          .target = {"Pad", looksOf("pad", {{0.3F, 0.64F, 0.33F}}), {0.03, 0.07, 10}},
          .others = {{"Red block 2", red, {0.11, -0.08, 55}, Task::Role::Spare},
                     {"Red block 3", red, {-0.17, 0.05, 75}, Task::Role::Spare},
                     {"Red block 4", red, {0.16, 0.17, 35}, Task::Role::Spare},
                     {"Blue block 1", blue, {-0.18, -0.08, 60}},
                     {"Blue block 2", blue, {0.04, -0.19, 0}},
                     {"Blue block 3", blue, {-0.09, 0.17, 30}},
                     {"Blue block 4", blue, {0.19, 0.04, 15}}},
          .symmetry = ShapeSymmetry::Cubic,
          // Leaning by up to 15° about the closing axis, and off centre by up to 5 mm.
          .grasps = graspsAlong(
              [](double along) { return poseOf({0.005 * along, 0, 0.03}, turnY(along * radians(15)) * turnX(kPi)); }),
          .graspsAllRound = true,
          .goals = {poseOf({0, 0, kPadHeight})},
          .stackingMetres = 0.05,
          .steps = 2,
          .miss = "the block is not squarely on top of the stack",
          .bandLimit = 8};
}

}  // namespace fourtran
