#pragma once

#include "model/io/data/step.h"

namespace fourtran {

using Columns = Eigen::Ref<const Rows<double>>;

/// Leaves out points that are not finite. `colors` has as many rows, or none. Throws InputError if no point is left.
Cloud cloudOf(const Columns& points, const Columns& colors, bool colorsAreIntegers);

/// From unnamed columns: x, y and z, then perhaps an intensity, or colours and normals in either order.
/// Throws InputError, ending with `advice`, if they could be read in more than one way.
Cloud cloudOfColumns(const Columns& table, std::string_view advice);

/// Red, green and blue from 0 to 255, out of 0xRRGGBB.
Eigen::RowVector3d unpackColor(std::uint32_t packed);

/// Throws InputError above `kMostPoints`.
void requirePointCount(double count);

}  // namespace fourtran
