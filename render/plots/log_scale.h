#pragma once

#include <QString>
#include <algorithm>
#include <cmath>

namespace fourtran {

/// Whole powers of ten, from `low` to `high`. Errors span many.
struct LogScale {
  int low = -7;
  int high = 0;

  /// From 0 to 1. What lies beyond an end is at that end.
  double levelOf(double value) const { return std::clamp((std::log10(value) - low) / (high - low), 0.0, 1.0); }
  double valueAt(double level) const { return std::pow(10, std::lerp(low, high, level)); }
};

}  // namespace fourtran
