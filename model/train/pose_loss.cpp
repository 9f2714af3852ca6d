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

}  // namespace

at::Tensor poseLoss(const at::Tensor& scores, const PoseSamples& samples, const PoseGap& width, double margin) {
  const auto& [positions, rotations] = samples;
  Rows<float> offsets(scores.size(0), scores.size(1));
  const auto wrongBy = [](const Eigen::ArrayXf& distances, double limit) {
    return Eigen::ArrayXf((distances / static_cast<float>(limit) - 1).max(0).min(1));
  };
  const Eigen::ArrayXf wrongPosition = wrongBy(positions.distances, kClearlyWrong.metres);
  const Eigen::ArrayXf wrongRotation = wrongBy(rotations.distances, kClearlyWrong.radians);
  for (int row = 0; row < offsets.rows(); ++row) {
    offsets.row(row) = rotations.logVolumes + positions.logVolumes[row] +
                       static_cast<float>(margin) * wrongRotation.max(wrongPosition[row]);
  }
  // About a cubic metre of empty space, or a square metre in the plane.
  const at::Tensor emptySpace = at::full({1}, margin, at::kFloat);
  const at::Tensor logits = at::cat({(scores + toTensor(offsets)).flatten(), emptySpace});
  // Exponentials too small to matter are cut off: as denormal numbers they would slow the whole backward pass.
  const at::Tensor logNormaliser = logits.clamp_min(logits.detach().max().item<float>() - 30).logsumexp(0);

  const Eigen::ArrayXf positionShares = targetShares(positions, width.metres);
  const Eigen::ArrayXf rotationShares = targetShares(rotations, width.radians);
  const at::Tensor meanScore = toTensor(positionShares.transpose()).mm(scores).mm(toTensor(rotationShares)).squeeze();
  return logNormaliser - meanScore +
         (meanLogDensity(positions, positionShares) + meanLogDensity(rotations, rotationShares));
}

}  // namespace fourtran
