#pragma once

#include "model/policy/weights.h"

namespace fourtran {

/// SOAP (Vyas et al., 2024): Adam, along the principal axes of each matrix's gradients on either side. All that it
/// remembers is named tensors, so a run can be saved and resumed.
class Optimiser {
 public:
  explicit Optimiser(const Weights& parameters);

  /// One step down the gradient of `loss`, which is clipped.
  void descend(const at::Tensor& loss, double learningRate);
  /// The parameters and their running statistics themselves, not copies.
  Weights memory() const;

 private:
  /// The covariance of a gradient's rows or columns, and its eigenvectors.
  struct Side {
    at::Tensor covariance;
    at::Tensor axes;
  };

  /// One parameter, as a batch of matrices.
  struct Slot {
    std::string name;
    at::Tensor value;
    at::Tensor mean;
    /// Along the axes.
    at::Tensor square;
    Side left;
    Side right;

    void descend(const at::Tensor& gradient, double learningRate, int step);
  };

  std::vector<at::Tensor> parameters_;
  std::vector<Slot> slots_;
  at::Tensor steps_;
};

}  // namespace fourtran
