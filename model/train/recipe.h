#pragma once

#include <cstdint>

#include "model/policy/architecture.h"

namespace fourtran {

/// All that decides a training run, beside its demonstrations.
struct Recipe {
  /// Of the place network. The pick network takes two for every five.
  int steps = 3000;
  std::uint64_t seed = 0;
  /// Whether the picked object is also shown in other sizes, proportions and, if nothing else looks like it, colours.
  bool variesObject = false;
  /// Its reaches are set from the demonstrations.
  Architecture architecture;
};

}  // namespace fourtran
