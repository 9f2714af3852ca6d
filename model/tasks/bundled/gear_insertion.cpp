#include "model/tasks/bundled/bundled.h"
#include "model/tasks/shapes.h"

namespace fourtran {
namespace {

constexpr int kGearCorners = 160;

/// In the slot's frame: the pose of a gear that is seated in it.
Pose seatedGear() {
  return poseOf({0, 0, 0.036}, turnY(radians(-20)));
}

/// Eight teeth, one of them on +x. That one may be longer, which leaves the gear only one way to fit.
double gearRadius(double azimuth, double root, double tooth, double indexTooth) {
  const double pitch = 2 * kPi / 8;
  const double fromTooth = std::abs(std::remainder(azimuth, pitch)) / pitch;
  const bool isIndex = std::abs(std::remainder(azimuth, 2 * kPi)) < pitch / 2;
  return root + (isIndex ? indexTooth : tooth) * std::clamp((0.3 - fromTooth) / 0.15, 0.0, 1.0);
}

Loop keyedOutline(double z, double clearance) {
  return polarLoop(kGearCorners, z,
                   [&](double azimuth) { return gearRadius(azimuth, 0.048 + clearance, 0.013, 0.028); });
}

Loop ring(double radius, double z) {
  return circle(kGearCorners, radius, z);
}

Color markColor() {
  return {0.95F, 0.95F, 0.92F};
}

Loft gear(const Color& color) {
  return Loft()
      .skin({ring(0.026, 0), keyedOutline(0, 0), keyedOutline(0.02, 0), ring(0.034, 0.02), ring(0.034, 0.045),
             ring(0.026, 0.045), ring(0.026, 0)},
            color)
      .box({0.04, -0.006, 0.019}, {0.073, 0.006, 0.0206}, markColor());
}

Loft smallGear(const Color& color) {
  const auto outline = [](double z) {
    return polarLoop(kGearCorners, z, [](double azimuth) { return gearRadius(azimuth, 0.032, 0.01, 0.01); });
  };
  return Loft().skin({ring(0.01, 0), outline(0), outline(0.02), ring(0.01, 0.02), ring(0.01, 0)}, color);
}

/// A wedge with a sloping top, and in it a pocket whose radius is 2 mm more than the gear's. That leaves the long
/// tooth's flanks half a degree of play.
Loft gearSlot(const Color& color) {
  constexpr double kDepth = 0.018;
  const auto square = [](double azimuth) {
    return 0.095 / std::max(std::abs(std::cos(azimuth)), std::abs(std::sin(azimuth)));
  };
  std::vector<Loop> loops{ring(0, kDepth),
                          polarLoop(kGearCorners, kDepth, square),
                          polarLoop(kGearCorners, kDepth, square),
                          keyedOutline(kDepth, 0.002),
                          keyedOutline(0, 0.002),
                          ring(0, 0)};
  for (Loop& loop : loops) {
    for (Point& point : loop) point = seatedGear() * point;
  }
  for (int onTable = 0; onTable < 2; ++onTable) {
    for (Point& point : loops[onTable]) point.z() = 0;
  }
  return Loft()
      .skin(loops, color)
      .box({0.08, -0.012, kDepth - 0.001}, {0.094, 0.012, kDepth + 0.0006}, markColor(), seatedGear());
}

}  // namespace

Task gearInsertion() {
  return {.name = "gear-insertion",
          .hint = "Turn the teal gear and the pick follows. Turn the slot and the place follows.",
          .shapes = {{"gear", gear}, {"gear-slot", gearSlot}, {"small-gear", smallGear}},
          .object = {"Teal gear", looksOf("gear", {teal()}), {-0.084, -0.1, 190}},
          .target = {"Slot", looksOf("gear-slot", {{0.42F, 0.46F, 0.53F}}), {0.077, 0.092, 155}},
          .others = {{"Small gear", looksOf("small-gear", distractorColors()), {-0.169, 0.063, 0}},
                     {"Block", looksOf("block", distractorColors()), {0.13, -0.11, 20}}},
          .grasps = graspsAlong([](double along) { return wallGrasp(0.03, 0.033, along * radians(40)); }),
          .goals = {seatedGear()},
          .miss = "the gear is not seated in the slot"};
}

}  // namespace fourtran
