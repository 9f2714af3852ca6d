#pragma once

#include "model/field/action_field.h"

namespace fourtran {

/// Climbs the fine level over position and rotation together, by Newton steps within a trust region.
/// One batch of positions times rotations gives the gradient and Hessian by finite differences.
class Ascent {
 public:
  Ascent(const ActionField& field, const Action& start);

  /// Takes up to `steps` steps. The score never falls, and the position stays inside the lattice.
  void climb(int steps);
  const Action& action() const { return best_.action; }

 private:
  /// Derivatives are in probe units, over the group's shift axes and then its turn axes.
  struct Quadratic {
    Action action;
    Eigen::VectorXd gradient;
    Eigen::MatrixXd hessian;
  };

  Quadratic fitAt(const Action& action);
  Point shifted(const Point& position, const Eigen::VectorXd& step) const;
  Rotation turned(const Rotation& rotation, const Eigen::VectorXd& step) const;

  const ActionField* field_;
  Lattice lattice_;
  /// None if the field does not resolve positions within a cell.
  std::span<const int> shiftAxes_;
  Quadratic best_;
  std::size_t fits_ = 0;
  double trustRadius_ = 8;
  bool converged_ = false;
};

}  // namespace fourtran
