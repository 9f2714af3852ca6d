#include "render/thumbnail.h"

#include "model/scene/hand.h"

namespace fourtran {
namespace {

/// Surface points, drawn as squares into a depth buffer, and lit by its slope.
class Splats {
 public:
  Splats(const Point& centre, double span, int side)
      : perMetre_(side / span),
        toView_(poseOf(Point::Zero(), turnX(radians(-62)) * turnZ(radians(-35))) * poseOf(-centre)),
        depth_(Eigen::ArrayXXd::Constant(side, side, -std::numeric_limits<double>::infinity())),
        colors_(static_cast<std::size_t>(side) * side) {}

  void add(const Geometry& geometry, const Pose& pose, const std::optional<Color>& tint = {}) {
    const Cloud& surface = geometry.surface();
    const auto side = static_cast<int>(depth_.rows());
    const int reach = std::max(1, static_cast<int>(std::round(0.0016 * perMetre_)));
    for (int index = 0; index < surface.size(); ++index) {
      const Point at = perMetre_ * (toView_ * (pose * surface.points[index]));
      if (at.head<2>().cwiseAbs().maxCoeff() > side) continue;
      const Eigen::Array2i middle = (Eigen::Array2d(at.x(), -at.y()) + side / 2.0).round().cast<int>();
      for (int x = std::max(0, middle.x() - reach); x <= std::min(side - 1, middle.x() + reach); ++x) {
        for (int y = std::max(0, middle.y() - reach); y <= std::min(side - 1, middle.y() + reach); ++y) {
          if (at.z() <= depth_(x, y)) continue;
          depth_(x, y) = at.z();
          colors_[x * side + y] = tint.value_or(surface.colors[index]);
        }
      }
    }
  }

  QImage image() const {
    constexpr int kBase = 3;
    const auto side = static_cast<int>(depth_.rows());
    QImage image(side, side, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    for (int x = kBase; x < side - kBase; ++x) {
      for (int y = kBase; y < side - kBase; ++y) {
        if (std::isinf(depth_(x, y))) continue;
        const auto slope = [&](int dx, int dy) {
          return std::clamp((depth_(x + dx, y + dy) - depth_(x, y)) / kBase, -3.0, 3.0);
        };
        const Point normal((slope(-kBase, 0) - slope(kBase, 0)) / 2, (slope(0, kBase) - slope(0, -kBase)) / 2, 1);
        const double light = 0.45 + 0.6 * std::max(0.0, normal.normalized().dot(Point(-0.4, 0.6, 0.7)));
        image.setPixelColor(x, y, toQColor((static_cast<float>(light) * colors_[x * side + y]).cwiseMin(1)));
      }
    }
    return image;
  }

 private:
  double perMetre_;
  Pose toView_;
  Eigen::ArrayXXd depth_;
  std::vector<Color> colors_;
};

}  // namespace

QImage failureThumbnail(const Rollout& rollout, int side) {
  const Verdict& verdict = rollout.verdict();
  const SceneObject& object = rollout.scene.objects.at(verdict.object);
  const PickAndPlace action = rollout.action.value_or(PickAndPlace{poseOf(object.centre()), poseOf(object.centre())});
  const Pose motion = verdict.picked ? action.place * action.pick.inverse() : Pose::Identity();
  const Pose hand = motion * action.pick;
  const Point centre = verdict.picked ? Point((hand.translation() + motion * object.centre()) / 2) : hand.translation();
  Splats splats(centre, 0.16 + object.geometry->bounds().sizes().maxCoeff(), 2 * side);
  const Color red = toColor(Theme::dark().prediction);
  for (const SceneObject& other : rollout.scene.objects) {
    if (&other != &object || !verdict.picked) splats.add(*other.geometry, other.pose);
  }
  if (verdict.picked) splats.add(*object.geometry, motion * object.pose, Color(0.55F * red + Color::Constant(0.45F)));
  if (rollout.action) splats.add(Geometry({handMesh(openingAt(object, action.pick))}), hand, red);
  return splats.image().scaled(side, side, Qt::KeepAspectRatio, Qt::SmoothTransformation);
}

}  // namespace fourtran
