#pragma once

#include "model/field/voxel_field.h"
#include "model/io/arrays/array.h"

namespace fourtran {

/// The voxels of an array of shape [width, I, J, K], read from where they were loaded: a field of gigabytes is never
/// copied or converted as a whole. A complex number takes two places in a row.
class ArrayRows final : public VoxelRows {
 public:
  explicit ArrayRows(Array array) : array_(std::move(array)) {}

  int width() const override { return static_cast<int>(array_.shape[0]) * array_.type.parts(); }
  Rows<float> at(std::span<const Cell> indices) const override;
  Cell storageOrder() const override;

  /// Every row, in C order. Throws InputError if they are not all finite, or are more than 300 million numbers.
  Rows<float> all() const;

 private:
  Array array_;
};

/// The last three sides. Throws InputError if there are no voxels, or more than 256³.
Cell spatialShape(const Shape& shape);

}  // namespace fourtran
