#include "model/train/lessons.h"

#include "model/train/augment.h"
#include "model/train/knob.h"

namespace fourtran {
namespace {

/// About the contact, so that the same motion still brings the object to its target.
Eigen::Affine3d stretchOf(const Example& example, Random& random) {
  const Pose axes = poseOf(example.contact, example.pick.linear());
  const double size = random.uniform(-0.18, 0.18);
  const Point factors = Point::NullaryExpr([&] { return std::exp(size + random.uniform(-0.12, 0.12)); });
  return axes * Eigen::Scaling(factors) * axes.inverse();
}

}  // namespace

Lessons::Lessons(std::span<const Example> examples, double voxelSize, double reach, bool variesObject)
    : examples_(examples),
      clutter_(examples, voxelSize),
      voxelSize_(voxelSize),
      reach_(reach),
      variesObject_(variesObject) {}

Lesson Lessons::draw(int index, Phase phase, Random layout, Random& sensing) const {
  const Example& example = examples_[index];
  // The last view is the fullest, and the most can be made of it.
  const DividedView& view = sensing.chance(KNOB(LAST, 0.6)) ? example.views.back() : example.views[sensing.below(countOf(example.views))];
  // Every view has the same layout, so that is made from the first's outlines.
  const DividedView& plan = example.views.front();
  // Each piece is seen from a side of its own, as it would be if it were turned, or all are seen from above.
  const std::optional<Point> up = sensing.chance(KNOB(UP, 0.2)) ? example.up : std::nullopt;
  const auto sensed = [&](const Piece& piece, std::span<const Ball> balls) {
    return resensed(inside(piece.cloud, balls), piece.spacing, voxelSize_, sensing, up);
  };

  const Eigen::Affine3d stretch = variesObject_ && layout.chance(0.6) ? stretchOf(example, layout) : Eigen::Affine3d::Identity();
  Lesson lesson{.cloud = view.held.cloud,
                .pick = poseOf(stretch * example.pick.translation(), example.pick.linear()),
                .motion = example.place * example.pick.inverse()};
  for (Point& point : lesson.cloud.points) point = stretch * point;
  if (variesObject_ && !clutter_.hasLookAlike() && layout.chance(0.5)) retint(lesson.cloud, sensing.color());
  lesson.cloud = resensed(lesson.cloud, view.held.spacing, voxelSize_, sensing, up);

  std::vector<Point> held = plan.held.outline;
  std::vector<Point> placed;
  for (Point& point : held) placed.push_back(lesson.motion * (point = stretch * point));
  const std::array kept{Ball{phase == Phase::Pick ? lesson.pick.translation() : centroidOf(placed), reach_ + KNOB(KEEP, 0.03)},
                        Ball{plan.target.outline[layout.below(countOf(plan.target.outline))], layout.chance(0.5) ? 0.11 : 0}};
  // The context is all that tells a block on its pad from a loose one.
  if (phase == Phase::Place && !clutter_.hasPieceLike(example.anchor) && layout.chance(KNOB(CONTEXT, 0.7) / size())) {
    const Cloud context = withOtherContext(sensed(view.target, kept), example.anchor, layout);
    // Nothing may join the held piece.
    const Ball aroundHeld{centroidOf(held), 1.2 * example.extentFromCentre + 3 * voxelSize_};
    for (int point = 0; point < context.size(); ++point) {
      if (example.anchor.has(context.colors[point]) || !aroundHeld.holds(context.points[point])) lesson.cloud.add(context.points[point], context.colors[point]);
    }
  } else if (phase == Phase::Place || layout.chance(KNOB(PT, 0.6))) {
    lesson.cloud.append(sensed(view.target, kept));
  }

  if (layout.chance(KNOB(INPLACE, 0.2))) {
    for (const Piece& other : view.others) lesson.cloud.append(sensed(other, std::span(kept).first(1)));
  } else if (phase == Phase::Pick || layout.chance(KNOB(CLUT, 0.8))) {
    std::vector<Point> taken = plan.target.outline;
    taken.insert(taken.end(), held.begin(), held.end());
    if (phase == Phase::Place) taken.insert(taken.end(), placed.begin(), placed.end());
    const bool byTarget = phase == Phase::Place && layout.chance(0.8);
    lesson.cloud.append(clutter_.beside(layout.chance(0.7) ? example.views.back() : plan, byTarget ? plan.target.outline : held, taken, layout, sensing));
  }
  return lesson;
}

}  // namespace fourtran
