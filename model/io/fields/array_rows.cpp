#include "model/io/fields/array_rows.h"

#include <format>

#include "model/base/parallel.h"

namespace fourtran {
namespace {

template <class Stored>
void gatherRows(const Array& array, std::span<const std::int64_t> offsets, Rows<float>& rows) {
  const auto* first = reinterpret_cast<const Stored*>(array.data.get());
  const std::int64_t parts = array.type.parts();
  if (array.strides[0] == 1) {
    for (int row = 0; row < rows.rows(); ++row) {
      rows.row(row) = Eigen::RowVectorX<Stored>::Map(first + parts * offsets[row], rows.cols()).template cast<float>();
    }
    return;
  }
  // Each channel is a plane of its own, in which neighbouring voxels share cache lines.
  for (Eigen::Index column = 0; column < rows.cols(); ++column) {
    const Stored* plane = first + column / parts * array.strides[0] * parts + column % parts;
    for (int row = 0; row < rows.rows(); ++row) rows(row, column) = static_cast<float>(plane[parts * offsets[row]]);
  }
}

}  // namespace

Rows<float> ArrayRows::at(std::span<const Cell> indices) const {
  std::vector<std::int64_t> offsets;
  offsets.reserve(indices.size());
  for (const Cell& index : indices) {
    offsets.push_back(index.x() * array_.strides[1] + index.y() * array_.strides[2] + index.z() * array_.strides[3]);
  }
  Rows<float> rows(countOf(indices), width());
  visitNumber(array_.type.number, [&](auto stored) { gatherRows<decltype(stored)>(array_, offsets, rows); });
  return rows;
}

Cell ArrayRows::storageOrder() const {
  Cell order(0, 1, 2);
  std::ranges::stable_sort(order, std::greater(), [&](int axis) { return array_.strides[axis + 1]; });
  return order;
}

Rows<float> ArrayRows::all() const {
  const Lattice indices{.size = spatialShape(array_.shape)};
  if (width() == 0 || elementCount(array_.shape) > 300'000'000) {
    throw InputError(std::format("a grid of shape {} is empty or too large to show", shapeText(array_.shape)));
  }
  Rows<float> rows(indices.cellCount(), width());
  parallelChunks(indices.cellCount(), 1024, [&](int begin, int end) {
    std::vector<Cell> chunk;
    for (int voxel = begin; voxel < end; ++voxel) chunk.push_back(indices.cellOf(voxel));
    rows.middleRows(begin, end - begin) = at(chunk);
  });
  if (!rows.allFinite()) throw InputError("the grid holds NaN or infinity");
  return rows;
}

Cell spatialShape(const Shape& shape) {
  const Shape sides(shape.end() - 3, shape.end());
  if (const std::int64_t count = elementCount(sides); count == 0 || count > 256L * 256 * 256) {
    throw InputError(std::format("a grid must have from 1 to 256³ voxels, and this one is {}", shapeText(sides)));
  }
  return {static_cast<int>(sides[0]), static_cast<int>(sides[1]), static_cast<int>(sides[2])};
}

}  // namespace fourtran
