#pragma once

#include <ATen/core/Tensor.h>

#include "model/base/arrays.h"
#include "model/group/pose.h"

namespace fourtran {

/// Copies between Eigen and LibTorch.
at::Tensor toTensor(const Rows<float>& matrix);
Rows<float> toRows(const at::Tensor& matrix);
at::Tensor toIndexTensor(std::span<const int> indices);

/// The 2l+1 entries of each degree along the first axis, which runs over harmonics.
std::vector<at::Tensor> splitDegrees(const at::Tensor& harmonics);

/// What turns coefficients of every degree up to `degree`, as [harmonic, harmonic].
at::Tensor blockDiagonalWigner(const Rotation& rotation, int degree);

}  // namespace fourtran
