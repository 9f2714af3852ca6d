#pragma once

#include <numeric>
#include "model/base/random.h"
#include "model/field/pose_field.h"
#include "model/field/stored_field.h"
#include "model/scene/scene.h"
#include "tests/support/fixed_percept.h"

namespace fourtran {

/// A policy that only picks, by a formula of the observation.
class FormulaPolicy final : public Policy {
 public:
  using Formula = std::function<std::shared_ptr<const ActionField>(const Observation&)>;

  explicit FormulaPolicy(Formula formula, const RotationGroup& group = RotationGroup::so3())
      : formula_(std::move(formula)), group_(&group) {}

  static FormulaPolicy ofPoses(const std::function<std::vector<Action>(const Cloud&)>& poses,
                               const RotationGroup& group = RotationGroup::so3()) {
    return FormulaPolicy(
        [poses](const Observation& seen) { return std::make_shared<PoseField>(poses(seen.cloud()), seen.lattice()); },
        group);
  }

  const RotationGroup& symmetry() const override { return *group_; }

  std::unique_ptr<const Percept> perceive(const Observation& observation, std::stop_token /*stop*/) const override {
    return std::make_unique<FixedPercept>(formula_(observation), nullptr);
  }

 private:
  Formula formula_;
  const RotationGroup* group_;
};

/// The mean of the points that are mostly red (0), green (1) or blue (2).
inline Point meanOfColor(const Cloud& cloud, int channel) {
  Point sum = Point::Zero();
  for (int index = 0; index < cloud.size(); ++index) sum += cloud.colors[index][channel] * cloud.points[index];
  return sum / std::accumulate(cloud.colors.begin(), cloud.colors.end(), 0.0,
                               [&](double total, const Color& color) { return total + color[channel]; });
}

/// At red, with x towards green and y towards blue.
inline Action frameOfColors(const Cloud& cloud) {
  const Point red = meanOfColor(cloud, 0);
  const Point x = (meanOfColor(cloud, 1) - red).normalized();
  const Point z = x.cross(meanOfColor(cloud, 2) - red).normalized();
  Rotation rotation;
  rotation << x, z.cross(x), z;
  return {red, rotation};
}

/// One connected cloud of a red, a green and a blue lump, off the table and off the middle.
inline Scene threeLumps() {
  Random random(3);
  Mesh lumps;
  for (int point = 0; point < 900; ++point) {
    const int lump = point % 3;
    lumps.vertices.add(Point(0.1, -0.05, 0.12) + 0.03 * Point::Unit(lump) +
                           0.02 * random.uniform() * random.normalVector().normalized(),
                       Color::Unit(lump));
  }
  return {{{.name = "lumps", .geometry = std::make_shared<const Geometry>(std::vector{lumps})}}};
}

}  // namespace fourtran
