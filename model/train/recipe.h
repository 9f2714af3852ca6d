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

  /// With fewer degrees of freedom, the plane is learnt in half the steps.
  static Recipe of(const Architecture& architecture) {
    return {.steps = architecture.group->isPlanar() ? 1500 : 3000, .architecture = architecture};
  }
};

}  // namespace fourtran
