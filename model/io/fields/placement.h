#pragma once

#include "model/base/reading.h"
#include "model/io/arrays/named_arrays.h"
#include "model/scene/array_layout.h"

namespace fourtran {

/// Where an array of voxels lies in the world.
struct Placement {
  ArrayLayout layout;
  /// A sentence on what had to be assumed; empty if nothing.
  std::string note;
};

/// From "index_to_xyz" or "axes", unless the user says otherwise. Nothing if neither does. Throws InputError.
std::optional<Eigen::Matrix3i> statedAxes(const NamedArrays& arrays, const Reading& reading);

/// From "origin" or "center", and "voxel_size". Without them the array is centred on `workspace`, which it fills if it
/// has the same proportions. Throws InputError.
Placement placeVoxels(const Cell& shape, const NamedArrays& arrays, const Reading& reading, const Lattice& workspace);

/// Where rows and columns run: as in Ravens, and as a picture looks from above.
constexpr const char* kHeightMapAxes = "y,x";
constexpr const char* kImageAxes = "-y,x";

/// As `placeVoxels`, for I x J x 1 pixels, which lies on the table. Unless they are stated, they are those of a
/// height map, along `usualAxes`.
Placement placePixels(const Cell& shape, const NamedArrays& arrays, const Reading& reading, const Lattice& workspace,
                      std::string_view usualAxes = kHeightMapAxes);

/// The same space, with voxels of another size, as a strided network's stages have. If the proportions differ, the
/// voxels keep their size and share the centre.
ArrayLayout resampledLayout(const ArrayLayout& layout, const Cell& shape);

/// Where a field or a grid goes when there is no scene: standard voxels about the origin.
Lattice emptyWorkspace();

}  // namespace fourtran
