#include "model/train/context.h"

#include <Eigen/Eigenvalues>

#include "model/base/statistics.h"

namespace fourtran {

Anchor Anchor::of(const Cloud& target, const Point& place) {
  const auto nearness =
      target.points | std::views::transform([&](const Point& point) { return -(point - place).norm(); });
  std::vector<Color> nearest = gather(target.colors, largest(nearness, 15));
  // The median, since a mean across an edge would be neither side's colour.
  std::ranges::sort(nearest, {}, [](const Color& color) { return color.sum(); });
  Anchor anchor{nearest[nearest.size() / 2]};
  std::vector<Point> own;
  for (int index = 0; index < target.size(); ++index) {
    if (anchor.has(target.colors[index])) own.push_back(target.points[index]);
  }
  Rotation axes = Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>(covarianceOf(own)).eigenvectors();
  axes.col(2) = axes.col(0).cross(axes.col(1));
  anchor.frame = poseOf(centroidOf(own), axes);
  return anchor;
}

Cloud withOtherContext(const Cloud& target, const Anchor& anchor, Random& random) {
  // Colours fall into two groups, on either side of a random plane through the mean.
  const Color across = random.normalVector().cast<float>();
  Color middle = Color::Zero();
  float others = 0;
  for (const Color& color : target.colors) {
    if (!anchor.has(color)) middle += (color - middle) / ++others;
  }
  // Each group has up to two copies. A half turn about an axis of the anchor gives what might as well have been there.
  struct Copy {
    Pose motion;
    std::optional<Color> color;
  };
  std::array<std::vector<Copy>, 2> copies;
  for (std::vector<Copy>& group : copies) {
    const Pose halfTurn = poseOf(Point::Zero(), rotationFromVector(kPi * Point::Unit(random.below(3))));
    const Pose turned = poseOf(random.normalVector(0.004)) * anchor.frame * halfTurn * anchor.frame.inverse();
    for (const Pose& motion : {Pose::Identity(), turned}) {
      const Color color = random.color();
      const bool repaints = random.chance(0.6) && (color - anchor.color).norm() > 0.35F;
      if (random.chance(0.55)) group.push_back({motion, repaints ? std::optional(color) : std::nullopt});
    }
  }
  Cloud changed;
  for (int index = 0; index < target.size(); ++index) {
    const Color& color = target.colors[index];
    if (anchor.has(color)) {
      changed.add(target.points[index], color);
      continue;
    }
    for (const Copy& copy : copies[across.dot(color - middle) > 0 ? 1 : 0]) {
      changed.add(copy.motion * target.points[index], copy.color.value_or(color));
    }
  }
  return changed;
}

}  // namespace fourtran
