#pragma once

#include "model/base/reading.h"
#include "model/io/arrays/named_arrays.h"
#include "model/io/data/step.h"

namespace fourtran {

/// A top-down map of heights above the table, or of distances from a camera, as one point for each pixel. Both throw
/// InputError.

/// `map` may have red, green and blue before its heights. Otherwise its colours are another of the `arrays`, or the
/// reading's image.
Step readHeightMap(const NamedArrays& arrays, const StoredArray& map, const Reading& reading);

/// From a grey PNG of 16 bits.
Step readDepthImage(std::string_view bytes, const Reading& reading);

}  // namespace fourtran
