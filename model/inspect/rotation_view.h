#pragma once

#include "model/field/action_field.h"
#include "model/group/rotation_group.h"

namespace fourtran {

/// How distributions over orientations are looked at, in the glyphs and in the plots.
struct RotationView {
  /// The gripper's axis whose direction is shown.
  int axis = 2;
  Level level = Level::Fine;
  int bandLimit = kMaxPlanarDegree;
  /// With none, the lowest that shows the distribution's shape.
  std::optional<double> temperature;

  bool operator==(const RotationView&) const = default;
};

}  // namespace fourtran
