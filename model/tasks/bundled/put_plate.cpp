#include "model/tasks/bundled/bundled.h"
#include "model/tasks/shapes.h"

namespace fourtran {
namespace {

constexpr double kPlateRadius = 0.1005;
constexpr double kTrayHeight = 0.012;

Loft plate(const Color& color) {
  const Color band(0.27F, 0.42F, 0.62F);
  return Loft()
      .revolve({{0, 0.003}, {0.046, 0.003}, {0.047, 0}, {0.052, 0}, {0.054, 0.0035}, {0.064, 0.008}, {0.074, 0.0155}},
               color)
      .revolve({{0.074, 0.0155}, {0.099, 0.021}, {kPlateRadius, 0.023}}, color)
      .revolve({{kPlateRadius, 0.023}, {0.099, 0.025}, {0.091, 0.0233}}, band)
      .revolve({{0.091, 0.0233}, {0.072, 0.0192}, {0.062, 0.012}, {0.052, 0.0075}, {0, 0.007}}, color);
}

/// In the stand's frame: on its edge and leaning back by 12°, with its -x side uppermost.
Pose onStand() {
  return poseOf({0, 0, 0.1065}, turnY(radians(78)));
}

Loft plateStand(const Color& color) {
  Loft stand;
  stand.box({-0.02, -0.055, 0}, {0.07, 0.055, kTrayHeight}, color);
  for (const double side : {-1.0, 1.0}) {
    stand.revolve(roundedRod(0.005, 0, 0.145), color, onStand() * poseOf({0.1, 0.034 * side, -0.0053}, turnY(-kPi / 2)))
        .revolve(roundedRod(0.005, 0.01, 0.034), color, poseOf({0.05, 0.028 * side, 0}));
  }
  return stand;
}

/// Three slots 40 mm wide along y, each between a pair of coloured hoops. The one in `color` is at the origin, and
/// the amber and violet ones are so many pitches from it.
template <int kAmber, int kViolet>
Loft dishRack(const Color& color) {
  constexpr double kPitch = 0.078;
  Loft rack;
  rack.box({-0.075, kPitch * std::min({0, kAmber, kViolet}) - 0.045, 0},
           {0.075, kPitch * std::max({0, kAmber, kViolet}) + 0.045, kTrayHeight}, {0.66F, 0.68F, 0.71F});
  for (const auto& [slot, tint] :
       {std::pair(0, color), {kAmber, {0.92F, 0.66F, 0.2F}}, {kViolet, {0.52F, 0.38F, 0.74F}}}) {
    for (const double side : {-0.0245, 0.0245}) {
      const double y = kPitch * slot + side;
      std::vector<Point> hoop{{-0.05, y, 0.01}};
      for (int step = 0; step <= 12; ++step) {
        hoop.emplace_back(-0.05 * std::cos(kPi * step / 12), y, 0.065 + 0.035 * std::sin(kPi * step / 12));
      }
      hoop.emplace_back(0.05, y, 0.01);
      rack.tube(hoop, 0.0045, tint);
    }
  }
  return rack;
}

}  // namespace

Task putPlate() {
  Task task{
      .name = "put-plate",
      .hint = "The plate goes between the teal hoops. Drag or turn the rack, and the policy follows.",
      .shapes = {{"plate", plate},
                 {"plate-stand", plateStand},
                 {"dish-rack-1", dishRack<1, 2>},
                 {"dish-rack-2", dishRack<2, 1>},
                 {"dish-rack-3", dishRack<-1, 1>}},
      .object = {.label = "Plate",
                 .looks = looksOf("plate", {{0.94F, 0.93F, 0.9F}}),
                 .shownAt = {-0.13, -0.14, -20},
                 .upright = onStand()},
      .target = {.label = "Dish rack", .shownAt = {0.06, 0.12, 105}, .headroom = 0.02},
      .others = {{.label = "Stand", .looks = looksOf("plate-stand", {{0.5F, 0.36F, 0.25F}}), .role = Task::Role::Stand},
                 {"Mug", looksOf("mug", distractorColors()), {0.13, -0.14, 30}},
                 {"Can", looksOf("can", distractorColors()), {-0.19, 0.09, 0}}},
      .symmetry = ShapeSymmetry::Round,
      // By the rim, within 25° of its top.
      .grasps = graspsAlong([](double along) {
        return poseOf(Point::Zero(), turnZ(along * radians(25))) *
               poseOf({-0.087, 0, 0.0204}, turnY(kPi / 2) * turnZ(kPi / 2));
      }),
      .miss = "the plate is not standing in the teal slot"};
  for (const char* rack : {"dish-rack-1", "dish-rack-2", "dish-rack-3"}) {
    task.target.looks.push_back(looksOf(rack, {teal()}).front());
  }
  for (const double facing : {kPi / 2, -kPi / 2}) {
    task.goals.push_back(poseOf({0, 0, kTrayHeight + kPlateRadius}, turnZ(facing) * turnY(kPi / 2)) *
                         poseOf({0, 0, -0.0125}));
  }
  return task;
}

}  // namespace fourtran
