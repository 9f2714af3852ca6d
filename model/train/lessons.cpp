#include "model/train/lessons.h"

#include <functional>
#include <ranges>

#include "model/train/augment.h"
#include "model/train/reshaping.h"

namespace fourtran {
namespace {

/// Its points that are outside the ball.
Cloud outside(const Cloud& cloud, const Ball& ball) {
  Cloud clear;
  for (int index = 0; index < cloud.size(); ++index) {
    if (!ball.holds(cloud.points[index])) clear.add(cloud.points[index], cloud.colors[index]);
  }
  return clear;
}

/// Of the part of the target that is shown beside the action's. Any corner of a wide, flat one may pass for a piece or
/// a hole, so in the plane it is shown whole.
double shownRadius(bool planar, Random& layout) {
  if (!layout.chance(0.5)) return 0;
  return planar ? 1 : 0.11;
}

/// Without whatever the bending has brought near the held piece.
Cloud bent(Cloud target, const Reshaping& reshaped, const std::optional<Ball>& aroundHeld) {
  for (Point& point : target.points) point = reshaped.target(point);
  return aroundHeld ? outside(target, *aroundHeld) : target;
}

/// Those that would be a wrong answer.
auto wrongPieces(const DividedView& view, bool places) {
  return view.others | std::views::filter([places](const Piece& other) { return places || !other.pickedLater; });
}

}  // namespace

Lessons::Lessons(std::span<const Example> examples, const Architecture& architecture, bool variesObject)
    : examples_(examples), clutter_(examples, architecture), architecture_(architecture), variesObject_(variesObject) {}

Cloud Lessons::targetAmongOtherContext(const Example& example, const Cloud& target, Points held, Random& layout) const {
  const Cloud context = withOtherContext(target, example.anchor, layout);
  // Nothing may join the held piece.
  const Ball nearHeld{centroidOf(held), 1.2 * example.extentFromCentre + 3 * architecture_.voxelSize};
  Cloud clear;
  for (int index = 0; index < context.size(); ++index) {
    if (example.anchor.has(context.colors[index]) || !nearHeld.holds(context.points[index])) {
      clear.add(context.points[index], context.colors[index]);
    }
  }
  return clear;
}

std::optional<Ball> Lessons::aroundHeld(const Example& example, const Point& centre) const {
  if (!variesObject_ || !architecture_.group->isPlanar()) return {};
  return Ball{centre, example.extentFromCentre + 2 * architecture_.link()};
}

Lesson Lessons::draw(int index, Phase phase, Random layout, Random& sensing) const {
  const Example& example = examples_[index];
  // The last view is the fullest, and the most can be made of it. All share the layout of the first.
  const DividedView& fullest = example.views.back();
  const DividedView& plan = example.views.front();
  const bool planar = architecture_.group->isPlanar();
  const DividedView& view =
      !planar && sensing.chance(0.9) ? fullest : example.views[sensing.below(countOf(example.views))];
  // Each piece is seen from a side of its own, as it would be if it were turned, or all are seen from above.
  const std::optional<Point> up = sensing.chance(0.2) ? example.up : std::nullopt;
  const auto sensed = [&](const Piece& piece, std::span<const Ball> balls) {
    return resensed(inside(piece.cloud, balls), piece.spacing, architecture_, sensing, up);
  };

  const Reshaping reshaped = variesObject_ ? Reshaping(example, *architecture_.group, layout) : Reshaping();
  Lesson lesson{.cloud = view.held.cloud,
                .pick = poseOf(reshaped.object(example.pick.translation()), example.pick.linear()),
                .motion = example.place * example.pick.inverse(),
                .centre = reshaped.object(example.centre)};
  std::ranges::transform(lesson.cloud.points, lesson.cloud.points.begin(),
                         std::bind_front(&Reshaping::object, &reshaped));
  if (variesObject_ && !clutter_.hasLookAlike() && layout.chance(0.5)) retint(lesson.cloud, sensing.color());
  lesson.cloud = resensed(lesson.cloud, view.held.spacing, architecture_, sensing, up);

  std::vector<Point> held = plan.held.outline;
  std::vector<Point> placed;
  for (Point& point : held) {
    point = reshaped.object(point);
    placed.push_back(lesson.motion * point);
  }
  const bool places = phase == Phase::Place;
  const std::array kept{
      Ball{places ? centroidOf(placed) : lesson.pick.translation(), architecture_.reach + 0.03},
      Ball{plan.target.outline[layout.below(countOf(plan.target.outline))], shownRadius(planar, layout)}};
  // More demonstrations show for themselves what matters. And the context is all that tells a block on its pad from a
  // loose one.
  if (places && !planar && !clutter_.hasPieceLike(example.anchor) && layout.chance(0.7 / size())) {
    lesson.cloud.append(targetAmongOtherContext(example, sensed(view.target, kept), held, layout));
  } else if (places || layout.chance(0.6)) {
    lesson.cloud.append(bent(sensed(view.target, kept), reshaped, aroundHeld(example, lesson.centre)));
  }

  if (layout.chance(0.2)) {
    for (const Piece& other : wrongPieces(view, places)) lesson.cloud.append(sensed(other, std::span(kept).first(1)));
  } else if (!places || layout.chance(0.8)) {
    std::vector<Point> taken = plan.target.outline;
    taken.insert(taken.end(), held.begin(), held.end());
    if (places) taken.insert(taken.end(), placed.begin(), placed.end());
    const std::vector<Point>& neighbour = places && layout.chance(0.8) ? plan.target.outline : held;
    const DividedView& source = layout.chance(0.7) ? fullest : plan;
    lesson.cloud.append(clutter_.beside(source, phase, neighbour, taken, layout, sensing));
  }
  return lesson;
}

}  // namespace fourtran
