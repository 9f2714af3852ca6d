#include "model/tasks/shapes.h"

namespace fourtran {
namespace {

Loft mug(const Color& color) {
  const std::vector<Eigen::Vector2d> body{{0, 0},         {0.029, 0},       {0.032, 0.0012}, {0.033, 0.004},
                                          {0.033, 0.081}, {0.0324, 0.0825}, {0.031, 0.083},  {0.0296, 0.0825},
                                          {0.029, 0.081}, {0.029, 0.008},   {0.026, 0.005},  {0, 0.005}};
  return Loft().revolve(body, color).tube(mugHandle(), 0.0045, color);
}

Loft block(const Color& color) {
  return Loft().box({-0.025, -0.025, 0}, {0.025, 0.025, 0.05}, color);
}

Loft can(const Color& color) {
  const Color metal(0.74F, 0.75F, 0.77F);
  return Loft()
      .revolve({{0, 0}, {0.027, 0}, {0.033, 0.008}}, metal)
      .revolve({{0.033, 0.008}, {0.033, 0.1}}, color)
      .revolve({{0.033, 0.1}, {0.027, 0.112}, {0.027, 0.115}, {0.025, 0.115}, {0.024, 0.111}, {0, 0.111}}, metal);
}

}  // namespace

ShapeMakers commonShapes() {
  return {{"block", block}, {"can", can}, {"mug", mug}};
}

std::vector<Eigen::Vector2d> roundedRod(double radius, double from, double to) {
  return {{radius, from},
          {radius, to - radius},
          {0.87 * radius, to - radius / 2},
          {radius / 2, to - 0.13 * radius},
          {0, to}};
}

std::vector<Point> mugHandle() {
  std::vector<Point> handle;
  for (int step = 0; step <= 16; ++step) {
    // A superellipse: squarer than a ring, as a real handle is.
    const double angle = kPi * (step / 16.0 - 0.5);
    const auto squared = [](double value) { return std::copysign(std::pow(std::abs(value), 0.75), value); };
    handle.emplace_back(0.031 + 0.0285 * squared(std::cos(angle)), 0, 0.043 + 0.025 * squared(std::sin(angle)));
  }
  return handle;
}

Pose wallGrasp(double radius, double height, double swing) {
  return poseOf(Point::Zero(), turnZ(swing)) * poseOf({-radius, 0, height}, turnZ(-kPi / 2) * turnX(kPi));
}

Color teal() {
  return {0.10F, 0.62F, 0.60F};
}

std::vector<Color> distractorColors() {
  return {{0.88F, 0.86F, 0.80F}, {0.86F, 0.66F, 0.28F}, {0.58F, 0.48F, 0.72F},
          {0.56F, 0.64F, 0.34F}, {0.60F, 0.62F, 0.66F}, {0.84F, 0.58F, 0.56F}};
}

}  // namespace fourtran
