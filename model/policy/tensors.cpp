#include "model/policy/tensors.h"

#include <ATen/ops/empty.h>

namespace fourtran {

at::Tensor toTensor(const Rows<float>& matrix) {
  at::Tensor tensor = at::empty({matrix.rows(), matrix.cols()}, at::kFloat);
  std::copy_n(matrix.data(), matrix.size(), tensor.data_ptr<float>());
  return tensor;
}

Rows<float> toRows(const at::Tensor& matrix) {
  const at::Tensor dense = matrix.contiguous();
  return Rows<float>::Map(dense.const_data_ptr<float>(), dense.size(0), dense.size(1));
}

at::Tensor toIndexTensor(std::span<const int> indices) {
  at::Tensor tensor = at::empty({std::ssize(indices)}, at::kLong);
  std::ranges::copy(indices, tensor.data_ptr<std::int64_t>());
  return tensor;
}

std::vector<at::Tensor> splitDegrees(const RotationGroup& group, const at::Tensor& harmonics) {
  std::vector<std::int64_t> sizes;
  for (int l = 0; group.harmonicCount(l - 1) < harmonics.size(0); ++l) {
    sizes.push_back(group.harmonicCount(l) - group.harmonicCount(l - 1));
  }
  return harmonics.split_with_sizes(sizes);
}

at::Tensor harmonicTurn(const RotationGroup& group, const Rotation& rotation, int degree) {
  return toTensor(group.harmonicTurn(rotation, degree).cast<float>());
}

}  // namespace fourtran
