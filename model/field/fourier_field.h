#pragma once

#include "model/field/action_field.h"

namespace fourtran {

/// A field that has Fourier coefficients over its group at every position: f(x, R) = coefficients(x) · basis(R).
class FourierField : public ActionField {
 public:
  /// A coefficient that this would overflow, which is above about 10¹⁵, counts as infinite: sums of it soon would be.
  static constexpr float kHeadroom = 3e23F;

  virtual int degree(Level level) const = 0;
  /// One row for each position.
  virtual Rows<float> coefficients(Level level, Points positions) const = 0;

  std::string description() const final;
  Rows<float> scores(Level level, Points positions, Rotations rotations) const final;
  const RotationGrid& grid(int side) const final;
  Eigen::VectorXf scoresOnGrid(Level level, const Point& position, int side) const final;
  std::vector<RotationSummary> summarise(Level level, Points positions, int side) const final;
};

}  // namespace fourtran
