#pragma once

#include "model/field/action_field.h"

namespace fourtran {

/// A field that has Fourier coefficients over its group at every position: f(x, R) = coefficients(x) · basis(R).
class FourierField : public ActionField {
 public:
  virtual int degree(Level level) const = 0;
  /// One row for each position.
  virtual Rows<float> coefficients(Level level, Points positions) const = 0;

  Rows<float> scores(Level level, Points positions, Rotations rotations) const final;
  const RotationGrid& grid(int side) const final;
  Eigen::VectorXf scoresOnGrid(Level level, const Point& position, int side, const Rotation& right) const final;
  std::vector<RotationSummary> summarise(Level level, Points positions, int side) const final;
};

/// Coefficients held for every cell, and interpolated linearly between the cells' centres. It has one level.
class StoredField final : public FourierField {
 public:
  /// One row of `coefficients` for each cell. Throws InputError if their shape fits no band limit or not the lattice.
  StoredField(const RotationGroup& group, Lattice lattice, Rows<float> coefficients);

  const RotationGroup& group() const override { return *group_; }
  Lattice lattice(Level /*level*/) const override { return lattice_; }
  bool continuous() const override { return true; }
  int degree(Level /*level*/) const override { return degree_; }
  Rows<float> coefficients(Level level, Points positions) const override;

 private:
  const RotationGroup* group_;
  Lattice lattice_;
  Rows<float> coefficients_;
  int degree_;
};

}  // namespace fourtran
