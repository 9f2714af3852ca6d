#include "model/tasks/shapes.h"

#include <format>
#include <map>

#include "model/base/error.h"
#include "model/scene/loft.h"

namespace fourtran {
namespace {

constexpr int kGearCorners = 160;
constexpr double kSlotTilt = radians(20);

Loft mug(const Color& color) {
  std::vector<Point> handle;
  for (int step = 0; step <= 16; ++step) {
    // A superellipse: squarer than a ring, as a real handle is.
    const double angle = kPi * (step / 16.0 - 0.5);
    const auto squared = [](double value) { return std::copysign(std::pow(std::abs(value), 0.75), value); };
    handle.emplace_back(0.031 + 0.0285 * squared(std::cos(angle)), 0, 0.043 + 0.025 * squared(std::sin(angle)));
  }
  const std::vector<Eigen::Vector2d> body{{0, 0},         {0.029, 0},       {0.032, 0.0012}, {0.033, 0.004},
                                          {0.033, 0.081}, {0.0324, 0.0825}, {0.031, 0.083},  {0.0296, 0.0825},
                                          {0.029, 0.081}, {0.029, 0.008},   {0.026, 0.005},  {0, 0.005}};
  return Loft().revolve(body, color).tube(handle, 0.0045, color);
}

std::vector<Eigen::Vector2d> roundedRod(double radius, double from, double to) {
  return {{radius, from},
          {radius, to - radius},
          {0.87 * radius, to - radius / 2},
          {radius / 2, to - 0.13 * radius},
          {0, to}};
}

Loft mugTree(const Color& color) {
  Loft tree;
  tree.revolve({{0, 0}, {0.058, 0}, {0.058, 0.011}, {0.054, 0.015}, {0, 0.015}}, color);
  tree.revolve(roundedRod(0.009, 0.015, 0.318), color);
  for (int spoke = 0; spoke < kSpokes; ++spoke) {
    tree.revolve(roundedRod(0.0065, 0.004, 0.104), color, spokeFrame(spoke) * poseOf(Point::Zero(), turnY(kPi / 2)));
  }
  return tree;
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

/// A wedge with a sloping top, and in it a pocket 2 mm wider than the gear all round.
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

Loft block(const Color& color) {
  return Loft().box({-0.025, -0.025, 0}, {0.025, 0.025, 0.05}, color);
}

}  // namespace

Pose spokeFrame(int spoke) {
  return poseOf({0, 0, 0.262 - 0.045 * spoke}, turnZ(spoke * kPi / 2) * turnY(radians(-20)));
}

Pose seatedGear() {
  return poseOf({0, 0, 0.036}, turnY(-kSlotTilt));
}

std::shared_ptr<const Geometry> makeShape(const BuiltInShape& shape) {
  static const std::map<std::string, Loft (*)(const Color&)> makers{{"block", block},        {"gear", gear},
                                                                    {"gear-slot", gearSlot}, {"mug", mug},
                                                                    {"mug-tree", mugTree},   {"small-gear", smallGear}};
  const auto maker = makers.find(shape.name);
  if (maker == makers.end()) throw InputError(std::format("there is no built-in shape called \"{}\"", shape.name));
  return std::make_shared<const Geometry>(std::vector{maker->second(shape.color).mesh()});
}

}  // namespace fourtran
