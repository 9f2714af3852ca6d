#include "model/tasks/bundled/bundled.h"
#include "model/tasks/shapes.h"

namespace fourtran {
namespace {

/// The foot of one cup rests on the floor of another at this height, with 1.3 mm to spare all round.
constexpr double kCupFloor = 0.03;

Loft cup(const Color& color) {
  return Loft().revolve({{0, 0.004},
                         {0.025, 0.004},
                         {0.026, 0},
                         {0.029, 0},
                         {0.0375, 0.0685},
                         {0.0458, 0.1355},
                         {0.047, 0.137},
                         {0.047, 0.139},
                         {0.0455, 0.14},
                         {0.0438, 0.139},
                         {0.0351, 0.0685},
                         {0.0303, kCupFloor},
                         {0, kCupFloor}},
                        color);
}

}  // namespace

Task stackCups() {
  return {.name = "stack-cups",
          .hint = "The amber and violet cups go into the teal one. Drag any of them, and the policy follows.",
          .shapes = {{"cup", cup}},
          .object = {"Amber cup", looksOf("cup", {{0.92F, 0.66F, 0.2F}}), {-0.08, -0.13, 0}},
          .target = {"Teal cup", looksOf("cup", {teal()}), {0.05, 0.11, 0}},
          .others = {{"Violet cup", looksOf("cup", {{0.52F, 0.38F, 0.74F}}), {-0.15, 0.07, 0}, Task::Role::Spare},
                     {"Block", looksOf("block", distractorColors()), {0.13, -0.07, 20}},
                     {"Can", looksOf("can", distractorColors()), {-0.23, -0.06, 0}}},
          .symmetry = ShapeSymmetry::Round,
          .grasps = graspsAlong([](double along) { return wallGrasp(0.0435, 0.127 + 0.003 * along); }),
          .graspsAllRound = true,
          .goals = {poseOf({0, 0, kCupFloor})},
          .stackingMetres = kCupFloor,
          .steps = 2,
          .miss = "the cup is not nested in the stack",
          .bandLimit = 8};
}

}  // namespace fourtran
