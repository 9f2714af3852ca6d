#pragma once

#include "model/policy/decision.h"
#include "model/train/augment.h"
#include "model/train/clutter.h"

namespace fourtran {

/// One draw of what a network is given, and of what it should answer.
struct Lesson {
  Cloud cloud;
  Pose pick;
  /// Of the picked object.
  Pose motion;
  Point centre;
};

/// Makes each example anew at every visit, from its points and poses alone.
class Lessons {
 public:
  /// `examples` must outlive it. Points farther than the kernels' reach from the action are mostly left out, for speed.
  Lessons(std::span<const Example> examples, const Architecture& architecture, bool variesObject);

  int size() const { return countOf(examples_); }
  /// `layout` decides what stands where, and `sensing` how it is seen.
  Lesson draw(int example, Phase phase, Random layout, Random& sensing) const;

 private:
  /// What must stay clear of a bent target; nothing if targets are not bent.
  std::optional<Ball> aroundHeld(const Example& example, const Point& centre) const;
  Cloud targetAmongOtherContext(const Example& example, const Cloud& target, Points held, Random& layout) const;

  std::span<const Example> examples_;
  Clutter clutter_;
  Architecture architecture_;
  bool variesObject_;
};

}  // namespace fourtran
