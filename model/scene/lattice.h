#pragma once

#include "model/group/pose.h"

namespace fourtran {

using Cell = Eigen::Vector3i;

/// Cubic cells along the world's axes. It is held by its centre, so that a turn of the cube maps cells to cells.
struct Lattice {
  Point centre = Point::Zero();
  Cell size = Cell::Ones();
  double spacing = 1;

  /// The paper's 72 x 96 x 56 voxels of 9.427 mm, with z = 0 two voxels above the bottom.
  static Lattice standard();
  /// The planar tasks' table of 0.5 x 1 m, with z = 0 two cells above the bottom. It is 160 x 320 pixels.
  static Lattice tabletop();
  /// One that just holds the points, of which there must be some.
  static Lattice around(Points points, double spacing);

  /// Whether its cells are pixels, each of which stands for all that is above and below it.
  bool isFlat() const { return size.z() == 1; }
  /// One layer of it, at this height.
  Lattice flatAt(double z) const { return {{centre.x(), centre.y(), z}, {size.x(), size.y(), 1}, spacing}; }
  int cellCount() const { return size.prod(); }
  /// z runs fastest.
  int indexOf(const Cell& cell) const { return (cell.x() * size.y() + cell.y()) * size.z() + cell.z(); }
  Cell cellOf(int index) const { return {index / size.z() / size.y(), index / size.z() % size.y(), index % size.z()}; }
  Point centreOf(const Cell& cell) const { return corner() + spacing * (cell.cast<double>().array() + 0.5).matrix(); }
  std::vector<Point> centresOf(std::span<const int> indices) const;

  Point corner() const { return centre - spacing / 2 * size.cast<double>(); }
  Eigen::AlignedBox3d bounds() const { return {corner(), Point(2 * centre - corner())}; }
  bool contains(const Cell& cell) const { return (cell.array() >= 0).all() && (cell.array() < size.array()).all(); }
  /// In cells from the corner, so that cell i spans [i, i + 1).
  Eigen::Vector3d coordinatesOf(const Point& point) const { return (point - corner()) / spacing; }
  Cell nearestCell(const Point& point) const;

  /// Covers the same space about the same centre, with cells of another size.
  Lattice withSpacing(double newSpacing) const;
  /// Follows `motion` exactly if it turns by a rotation of the cube. Otherwise it is the smallest lattice that holds
  /// the moved one.
  Lattice moved(const Pose& motion) const;

  /// Whether `motion` takes the centres of its cells to those of `other`, wherever the two overlap.
  bool mapsOnto(const Lattice& other, const Pose& motion) const;
  /// How many cells lie between the one at `point` and the nearest face. Negative outside. The faces that `turn` leaves
  /// where they are do not count.
  int depthOf(const Point& point, const Rotation& turn = Rotation::Zero()) const;
  /// Cells at a lesser depth than this are its border.
  int borderDepth() const { return std::max(2, (isFlat() ? size.head<2>().minCoeff() : size.minCoeff()) / 6); }

  bool operator==(const Lattice&) const = default;
};

}  // namespace fourtran
