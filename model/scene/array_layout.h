#pragma once

#include <string>

#include "model/scene/lattice.h"

namespace fourtran {

/// How the three spatial axes of an array lie on a lattice.
struct ArrayLayout {
  Lattice lattice;
  /// Column a is the world direction in which the array's index a rises: a signed permutation.
  Eigen::Matrix3i indexToXyz = Eigen::Matrix3i::Identity();

  /// For an array of this shape.
  static ArrayLayout of(const Cell& shape, const Eigen::Matrix3i& indexToXyz, const Point& centre, double spacing) {
    return {{centre, indexToXyz.cwiseAbs() * shape, spacing}, indexToXyz};
  }

  Cell shape() const { return indexToXyz.cwiseAbs().transpose() * lattice.size; }
  Cell cellAt(const Cell& index) const { return indexToXyz * index + firstCell(); }
  Cell indexOf(const Cell& cell) const { return indexToXyz.transpose() * (cell - firstCell()); }
  Point centreAt(const Cell& index) const { return lattice.centreOf(cellAt(index)); }

  /// The array's own indices as a lattice, whose `indexOf` and `cellOf` count them in C order.
  Lattice indices() const { return {.size = shape()}; }

  /// The cell with indices (0, 0, 0).
  Cell firstCell() const { return (indexToXyz.rowwise().sum().array() < 0).select(lattice.size.array() - 1, 0); }
};

/// From "-z,-y,x" and the like, or from "y,x", whose third is z. Throws InputError.
Eigen::Matrix3i parseAxes(std::string_view text);
std::string axesText(const Eigen::Matrix3i& indexToXyz);

/// From "y", "+y" or "-y". Throws InputError.
Cell parseAxis(std::string_view text);

}  // namespace fourtran
