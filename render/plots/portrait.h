#pragma once

#include <QString>

#include "model/inspect/euler_heads.h"

namespace fourtran {

/// One voxel's distribution, and all that its plots say about it.
struct Portrait {
  RotationFunction function;
  int axis = 2;
  double temperature = 1;
  /// Which field and voxel, and which level.
  QString title;
  /// The action's orientation, if it belongs to this voxel.
  std::optional<Rotation> chosen;
  std::optional<Rotation> demonstrated;
  bool demonstratedHere = false;
  std::optional<EulerHeads> eulerHeads;

  /// What the drawn probabilities are, and how they are scaled.
  QString scaleText() const;
};

/// As in "z (approach)".
QString axisText(int axis);

}  // namespace fourtran
