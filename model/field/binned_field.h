#pragma once

#include "model/field/voxel_field.h"

namespace fourtran {

/// A logit for each of a given set of rotations, at every voxel. Its probabilities are the softmax of those logits, as
/// the policy's own are. Any other rotation scores as the nearest of the set.
class BinnedField final : public OnVoxels<ActionField> {
 public:
  BinnedField(VoxelArray logits, std::vector<Rotation> bins, float scale = 1,
              const RotationGroup& group = RotationGroup::so3());

  const RotationGroup& group() const override { return *group_; }
  bool continuous() const override { return false; }
  std::string description() const override;
  const RotationGrid& grid(int /*side*/) const override { return bins_; }
  Rows<float> scores(Level level, Points positions, Rotations rotations) const override;
  Eigen::VectorXf scoresOnGrid(Level level, const Point& position, int side) const override;
  std::vector<RotationSummary> summarise(Level level, Points positions, int side) const override;

 private:
  RotationGrid bins_;
  float scale_;
  const RotationGroup* group_;
};

/// Index of the one of `bins` that is nearest to `rotation`.
int nearestBin(Rotations bins, const Rotation& rotation);

/// Of logits with equal weights.
RotationSummary summariseLogits(const Eigen::Ref<const Eigen::RowVectorXf>& logits);

}  // namespace fourtran
