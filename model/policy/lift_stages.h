#pragma once

#include "model/policy/correlation.h"
#include "model/policy/policy.h"

namespace fourtran {

/// Two parts of the paper's figure that the closed form never has to make, made here to be looked at.

/// Eight of the turned copies of `crop`, in a ring above its `centre`.
Stage liftedCopiesOf(const Stage& crop, const Point& centre, const RotationGroup& group);

/// The kernel's channels as functions of the offset from `centre`, on voxels of this `spacing`.
Stage sampledKernel(const at::Tensor& kernel, const MomentBasis& basis, const Point& centre, double spacing);

}  // namespace fourtran
