#pragma once

#include "model/scene/array_layout.h"
#include "model/scene/voxels.h"

namespace fourtran {

/// The rows of a dense grid (one for each voxel) that differ from its background, which is each channel's median.
/// Where the background is not exact, as in a network's features, only those that differ by a quarter of the most do.
/// Of more than `limit`, it gives those that differ most.
std::vector<int> rowsStandingOut(const Rows<float>& values, int limit = std::numeric_limits<int>::max());

/// The filled voxels of a grid whose rows are in the array's C order. Three channels or more give colours by their
/// first three, stretched to 0 to 1 if they are not in that range; fewer give grey.
Voxels filledVoxels(const Rows<float>& values, const ArrayLayout& layout);

}  // namespace fourtran
