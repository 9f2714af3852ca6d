#pragma once

#include "model/policy/weights.h"

namespace fourtran {

/// For each degree, a matrix that gives the columns of moments unit covariance. Shells overlap and channels correlate,
/// so gradient descent on raw moments crawls. Mixing within a degree commutes with turning, and the matrices are
/// multiplied into the weights, so a checkpoint holds no trace of them.
class Whitening {
 public:
  Whitening(int degree, int width);

  /// Updates the running covariance from moments, as [harmonic, query, width].
  void observe(const at::Tensor& moments);
  /// Symmetric, as [degree, width, width], for degrees up to `degree`.
  at::Tensor matrices(int degree) const { return matrices_.narrow(0, 0, degree + 1); }
  /// Its own tensors, under names that start with `name`.
  Weights memory(const std::string& name) const;

 private:
  at::Tensor covariance_;
  at::Tensor matrices_;
  at::Tensor observed_;
};

}  // namespace fourtran
