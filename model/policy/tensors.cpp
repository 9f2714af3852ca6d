#include "model/policy/tensors.h"

#include <ATen/ops/empty.h>

#include "model/group/harmonics.h"
#include "model/group/wigner.h"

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

std::vector<at::Tensor> splitDegrees(const at::Tensor& harmonics) {
  std::vector<std::int64_t> sizes;
  for (std::int64_t l = 0; l * l < harmonics.size(0); ++l) sizes.push_back(2 * l + 1);
  return harmonics.split_with_sizes(sizes);
}

at::Tensor blockDiagonalWigner(const Rotation& rotation, int degree) {
  Rows<float> matrix = Rows<float>::Zero(harmonicCount(degree), harmonicCount(degree));
  Eigen::Index start = 0;
  for (const Rows<double>& block : wignerMatrices(rotation, degree)) {
    matrix.block(start, start, block.rows(), block.cols()) = block.cast<float>();
    start += block.rows();
  }
  return toTensor(matrix);
}

}  // namespace fourtran
