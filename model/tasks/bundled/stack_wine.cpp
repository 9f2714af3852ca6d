#include "model/tasks/bundled/bundled.h"
#include "model/tasks/shapes.h"

namespace fourtran {
namespace {

constexpr double kBodyRadius = 0.03;
constexpr double kNeckRadius = 0.0135;
constexpr std::array kCradles{0.0, -0.1, 0.1};

Loft bottle(const Color& color) {
  const Color label(0.93F, 0.89F, 0.78F);
  const Color foil(0.45F, 0.12F, 0.2F);
  return Loft()
      .revolve({{0, 0.012}, {0.016, 0.008}, {0.023, 0}, {0.028, 0}, {kBodyRadius, 0.004}, {kBodyRadius, 0.05}}, color)
      .revolve({{kBodyRadius, 0.05}, {kBodyRadius, 0.12}}, label)
      .revolve({{kBodyRadius, 0.12},
                {kBodyRadius, 0.142},
                {0.0285, 0.152},
                {0.024, 0.162},
                {0.0175, 0.17},
                {0.0145, 0.176},
                {kNeckRadius, 0.183},
                {kNeckRadius, 0.205}},
               color)
      .revolve(
          {{kNeckRadius, 0.205}, {kNeckRadius, 0.236}, {0.0147, 0.237}, {0.0147, 0.245}, {0.013, 0.246}, {0, 0.246}},
          foil);
}

/// In the rack's frame: a bottle lying in a cradle, with its neck along +x and 8° up, and its -x side uppermost.
Pose cradled(double across) {
  return poseOf({-0.105, across, 0.07}, turnY(radians(82)));
}

/// A board across the rack, at `along` the bottles, with a notch for each that is 1.5 mm wider than it.
void addRail(Loft& rack, double along, double radius, double below, const Color& color) {
  constexpr double kHalfThickness = 0.006;
  const double notch = radius + 0.0015;
  const double top = -0.25 * radius;
  std::vector<Eigen::Vector2d> outline{{-0.16, top}};
  const double widest = std::acos((notch - radius - top) / notch);
  for (const double middle : {kCradles[1], kCradles[0], kCradles[2]}) {
    for (int step = -8; step <= 8; ++step) {
      const double angle = widest * step / 8;
      outline.emplace_back(middle + notch * std::sin(angle), notch - radius - notch * std::cos(angle));
    }
  }
  outline.emplace_back(0.16, top);
  std::vector<Loop> sections;
  sections.reserve(outline.size());
  for (const Eigen::Vector2d& at : outline) {
    sections.push_back({{-kHalfThickness, -below, at.x()},
                        {kHalfThickness, -below, at.x()},
                        {kHalfThickness, at.y(), at.x()},
                        {-kHalfThickness, at.y(), at.x()}});
  }
  // The sections' x runs along the bottle, and their y up from its axis.
  rack.skin(sections, color, cradled(0) * poseOf({0, 0, along}, turnY(-kPi / 2) * turnX(kPi / 2)));
}

Loft wineRack(const Color& color) {
  Loft rack;
  addRail(rack, 0.03, kBodyRadius, 0.055, color);
  addRail(rack, 0.194, kNeckRadius, 0.05, color);
  const Color darker = 0.8F * color;
  for (const double side : {-0.17, 0.158}) {
    rack.box({-0.127, side, 0}, {0.127, side + 0.012, 0.022}, darker)
        .box({-0.086, side, 0.021}, {-0.056, side + 0.012, 0.074}, darker)
        .box({0.076, side, 0.021}, {0.106, side + 0.012, 0.1}, darker);
  }
  return rack;
}

}  // namespace

Task stackWine() {
  Task task{
      .name = "stack-wine",
      .hint = "The bottle is taken by its neck and laid in the rack. Drag or turn either, and the policy follows.",
      .shapes = {{"bottle", bottle}, {"wine-rack", wineRack}},
      .object = {.label = "Bottle",
                 .looks = looksOf("bottle", {{0.16F, 0.36F, 0.22F}}),
                 .shownAt = {-0.04, -0.2, 0},
                 .headroom = 0.06},
      .target = {"Wine rack", looksOf("wine-rack", {{0.76F, 0.57F, 0.37F}}), {0.03, 0.12, -60}},
      .others = {{"Mug", looksOf("mug", distractorColors()), {0.12, -0.16, 30}},
                 {"Can", looksOf("can", distractorColors()), {-0.23, -0.02, 0}}},
      .symmetry = ShapeSymmetry::Round,
      // From the side, anywhere along 16 mm of the neck.
      .grasps = graspsAlong([](double along) { return poseOf({0, 0, 0.222 + 0.008 * along}, turnY(kPi / 2)); }),
      .graspsAllRound = true,
      .miss = "the bottle is not lying in a cradle"};
  std::ranges::transform(kCradles, std::back_inserter(task.goals), cradled);
  return task;
}

}  // namespace fourtran
