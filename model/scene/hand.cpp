#include "model/scene/hand.h"

#include <algorithm>

#include "model/scene/loft.h"

namespace fourtran {
namespace {

constexpr double kFingerThickness = 0.005;
constexpr double kFingerHalfWidth = 0.006;
constexpr double kFingertip = 0.008;

/// The two fingers and the palm.
std::array<Eigen::AlignedBox3d, 3> handBoxes(double opening) {
  const auto finger = [](double from) {
    return Eigen::AlignedBox3d(Point(-kFingerHalfWidth, from, -0.05),
                               Point(kFingerHalfWidth, from + kFingerThickness, kFingertip));
  };
  const double palm = std::max(opening, kNarrowestOpening) / 2 + 0.0155;
  return {finger(-opening / 2 - kFingerThickness), finger(opening / 2),
          Eigen::AlignedBox3d(Point(-0.009, -palm, -0.062), Point(0.009, palm, -0.048))};
}

}  // namespace

Mesh handMesh(double opening) {
  Loft hand;
  for (const Eigen::AlignedBox3d& box : handBoxes(opening)) hand.box(box.min(), box.max(), Color::Ones());
  return hand.revolve({{0, -0.1}, {0.007, -0.1}, {0.008, -0.099}, {0.008, -0.062}}, Color::Ones()).mesh();
}

bool isBetweenFingers(const Point& point, double opening) {
  return (point.array().abs() <= Eigen::Array3d(kFingerHalfWidth, opening / 2, kFingertip)).all();
}

bool isInsideHand(const Point& point, double opening) {
  return std::ranges::any_of(handBoxes(opening), [&](const Eigen::AlignedBox3d& box) { return box.contains(point); });
}

double openingFor(Points points, const Pose& grasp) {
  constexpr double kClearance = 0.009;
  const Pose toGripper = grasp.inverse();
  double farthest = 0;
  for (const Point& point : points) {
    const Point local = toGripper * point;
    if (isBetweenFingers(local, kWidestOpening - 2 * kClearance)) farthest = std::max(farthest, std::abs(local.y()));
  }
  return std::max(kNarrowestOpening, 2 * (farthest + kClearance));
}

}  // namespace fourtran
