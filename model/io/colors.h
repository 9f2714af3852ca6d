#pragma once

#include "model/base/arrays.h"

namespace fourtran {

/// For geometry whose file gives it no colour.
inline Color defaultColor() {
  return {0.7F, 0.7F, 0.7F};
}

/// Brings colours to the range 0 to 1. They are taken to run to 255 if they were stored as integers, or if any is
/// above 2. Throws InputError if they fit neither range.
void normaliseColors(std::span<Color> colors, bool storedAsIntegers);

}  // namespace fourtran
