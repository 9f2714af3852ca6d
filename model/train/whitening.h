#pragma once

#include "model/policy/moment_operator.h"
#include "model/policy/weights.h"

namespace fourtran {

/// For each degree, a matrix that gives the columns of moments unit covariance. Shells overlap and channels correlate,
/// so gradient descent on raw moments crawls. Mixing within a degree commutes with turning, and the matrices are
/// multiplied into the weights, so a checkpoint holds no trace of them.
class Whitening {
 public:
  explicit Whitening(const MomentBasis& basis);

  /// Updates the running covariance from moments, as [harmonic, query, width].
  void observe(const at::Tensor& moments);
  /// Symmetric, as [degree, width, width], for degrees up to `degree`. `power` is 1, or -1 for their inverses.
  at::Tensor matrices(int degree, int power) const {
    return (power > 0 ? matrices_ : matrices_.inverse()).narrow(0, 0, degree + 1);
  }
  /// Its own tensors, under names that start with `name`.
  Weights memory(const std::string& name) const;

 private:
  const RotationGroup* group_;
  at::Tensor covariance_;
  at::Tensor matrices_;
  at::Tensor observed_;
};

}  // namespace fourtran
