#pragma once

#include <ATen/core/Tensor.h>

#include "model/base/arrays.h"
#include "model/group/pose.h"
#include "model/group/rotation_group.h"

namespace fourtran {

/// Copies between Eigen and LibTorch.
at::Tensor toTensor(const Rows<float>& matrix);
Rows<float> toRows(const at::Tensor& matrix);
at::Tensor toIndexTensor(std::span<const int> indices);

/// The entries of each degree along the first axis, which runs over harmonics.
std::vector<at::Tensor> splitDegrees(const RotationGroup& group, const at::Tensor& harmonics);

/// What turns coefficients of every degree up to `degree`, as [harmonic, harmonic].
at::Tensor harmonicTurn(const RotationGroup& group, const Rotation& rotation, int degree);

}  // namespace fourtran
