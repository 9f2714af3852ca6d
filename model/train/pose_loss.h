#pragma once

#include <ATen/core/Tensor.h>

#include "model/train/pose_samples.h"

namespace fourtran {

/// The divergence in nats from a normal distribution of deviation `width` about the label to p ∝ exp f, estimated on
/// `samples`. `scores` is f, as [position, rotation]. Clearly wrong poses count as if they scored `margin` more.
///
/// A target of finite width keeps peaks as wide as the search needs, and unlike noise on the label it adds none to the
/// gradient. Empty space, where f is zero, takes part in the normaliser.
at::Tensor poseLoss(const at::Tensor& scores, const PoseSamples& samples, const PoseGap& width, double margin);

/// The symmetric divergence between the distributions of two fields, estimated on `samples`.
at::Tensor disagreement(const at::Tensor& scores, const at::Tensor& otherScores, const PoseSamples& samples);

}  // namespace fourtran
