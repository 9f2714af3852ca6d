#include "model/train/pose_loss.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/full.h>

#include "model/policy/tensors.h"

namespace fourtran {
namespace {

/// One factor of the target, as shares of 1 over its samples.
template <class Value>
Eigen::ArrayXf targetShares(const Sampled<Value>& sampled, double sigma) {
  const Eigen::ArrayXf logShares = sampled.logVolumes - (sampled.distances / static_cast<float>(sigma)).square() / 2;
  const Eigen::ArrayXf shares = (logShares - logShares.maxCoeff()).max(-30).exp();
  return shares / shares.sum();
}

/// The mean log density of one factor of the target.
template <class Value>
float meanLogDensity(const Sampled<Value>& sampled, const Eigen::ArrayXf& shares) {
  return (shares * (shares.log() - sampled.logVolumes)).sum();
}

/// The log of the volume that each sample stands for, with `margin` more where it is clearly wrong.
at::Tensor logWeights(const PoseSamples& samples, double margin) {
  const auto& [positions, rotations, clearlyWrong] = samples;
  const auto wrongBy = [](const Eigen::ArrayXf& distances, double limit) {
    return Eigen::ArrayXf((distances / static_cast<float>(limit) - 1).max(0).min(1));
  };
  const Eigen::ArrayXf wrongPosition = wrongBy(positions.distances, clearlyWrong.metres);
  const Eigen::ArrayXf wrongRotation = wrongBy(rotations.distances, clearlyWrong.radians);
  Rows<float> weights(wrongPosition.size(), wrongRotation.size());
  for (int row = 0; row < weights.rows(); ++row) {
    weights.row(row) = rotations.logVolumes + positions.logVolumes[row] +
                       static_cast<float>(margin) * wrongRotation.max(wrongPosition[row]);
  }
  return toTensor(weights);
}

/// Raises logits that are too small to matter. As denormal numbers, their exponentials would slow the whole backward
/// pass.
at::Tensor withFloor(const at::Tensor& logits) {
  return logits.clamp_min(logits.detach().max().item<float>() - 30);
}

}  // namespace

at::Tensor disagreement(const at::Tensor& scores, const at::Tensor& otherScores, const PoseSamples& samples) {
  const at::Tensor weights = logWeights(samples, 0);
  const auto probabilities = [&](const at::Tensor& of) { return withFloor((of + weights).flatten()).softmax(0); };
  return (probabilities(scores) - probabilities(otherScores)).dot((scores - otherScores).flatten());
}

at::Tensor poseLoss(const at::Tensor& scores, const PoseSamples& samples, const PoseGap& width, double margin) {
  const auto& [positions, rotations, clearlyWrong] = samples;
  // About a cubic metre of empty space, or a square metre in the plane.
  const at::Tensor emptySpace = at::full({1}, margin, at::kFloat);
  const at::Tensor logNormaliser =
      withFloor(at::cat({(scores + logWeights(samples, margin)).flatten(), emptySpace})).logsumexp(0);

  const Eigen::ArrayXf positionShares = targetShares(positions, width.metres);
  const Eigen::ArrayXf rotationShares = targetShares(rotations, width.radians);
  const at::Tensor meanScore = toTensor(positionShares.transpose()).mm(scores).mm(toTensor(rotationShares)).squeeze();
  return logNormaliser - meanScore +
         (meanLogDensity(positions, positionShares) + meanLogDensity(rotations, rotationShares));
}

}  // namespace fourtran
