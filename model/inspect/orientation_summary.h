#pragma once

#include "model/field/rotation_function.h"
#include "model/inspect/modes.h"

namespace fourtran {

/// What p(R | x) comes to at the policy's own temperature, on a converged quadrature.
struct OrientationSummary {
  /// Each is climbed to its very top.
  std::vector<Mode> modes;
  double entropy = 0;
  bool converged = true;

  /// `function` must be finite.
  static OrientationSummary of(const RotationFunction& function);
};

}  // namespace fourtran
