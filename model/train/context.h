#pragma once

#include "model/base/random.h"
#include "model/scene/observation.h"

namespace fourtran {

/// A target's part that has the colour of its point nearest `place`.
struct Anchor {
  Color color = Color::Zero();
  /// At its centroid, along its principal axes.
  Pose frame = Pose::Identity();

  static Anchor of(const Cloud& target, const Point& place);
  bool has(const Color& other) const { return (other - color).norm() < 0.25F; }
};

/// The anchor stays, and the parts of other colours are dropped, moved or repainted. A few demonstrations cannot show
/// that the other slots of a rack do not matter, and the place would come to lean on them.
Cloud withOtherContext(const Cloud& target, const Anchor& anchor, Random& random);

}  // namespace fourtran
