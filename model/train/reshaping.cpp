#include "model/train/reshaping.h"

namespace fourtran {

Reshaping::Reshaping(const Example& example, const RotationGroup& group, Random& random) {
  if (group.isPlanar()) {
    constexpr int kWaves = 4;
    motion_ = example.place * example.pick.inverse();
    const double strain = random.uniform(0, 0.17);
    // Two long waves about the centre swell it or shrink it.
    const double swell = random.uniform(-0.25, 0.25);
    for (const int axis : {0, 1}) {
      const Point number = 2 * kPi / (10 * example.extentFromCentre) * Point::Unit(axis);
      waves_.push_back({number, swell * number / number.squaredNorm(), -number.dot(example.centre)});
    }
    for (int wave = 0; wave < kWaves; ++wave) {
      const double number = 2 * kPi / (example.extentFromCentre * random.uniform(1.5, 6));
      const Point along = group.randomRotation(random).col(0);
      const Point sway = group.randomRotation(random).col(0);
      waves_.push_back({number * along, strain / number * sway, random.uniform(0, 2 * kPi)});
    }
  } else if (random.chance(0.6)) {
    const Pose axes = poseOf(example.contact, example.pick.linear());
    const double size = random.uniform(-0.18, 0.18);
    const Point factors = Point::NullaryExpr([&] { return std::exp(size + random.uniform(-0.12, 0.12)); });
    stretch_ = axes * Eigen::Scaling(factors) * axes.inverse();
  }
}

Eigen::Vector3d Reshaping::bendAt(const Point& point) const {
  Eigen::Vector3d bend = Eigen::Vector3d::Zero();
  for (const Wave& wave : waves_) bend += std::sin(wave.number.dot(point) + wave.phase) * wave.amplitude;
  return bend;
}

}  // namespace fourtran
