#pragma once

#include "model/field/voxel_field.h"

namespace fourtran {

/// PerAct's action: one logit for each voxel, and three independent heads over Euler angles that all voxels share.
/// Bin b of B stands for 360° b / B - 180°, and R = Rz(third) Ry(second) Rx(first).
class EulerField final : public OnVoxels<ActionField> {
 public:
  /// Their cube is the number of rotations that a map sums over.
  static constexpr int kMostBins = 128;

  /// `heads` is 3 x B.
  EulerField(VoxelArray positionLogits, const Rows<float>& heads, float scale = 1);

  const RotationGroup& group() const override { return RotationGroup::so3(); }
  bool continuous() const override { return false; }
  bool sharesRotations() const override { return true; }
  std::string description() const override;
  const RotationGrid& grid(int /*side*/) const override { return *triples_; }
  Rows<float> scores(Level level, Points positions, Rotations rotations) const override;
  Eigen::VectorXf scoresOnGrid(Level level, const Point& position, int side) const override;
  std::vector<RotationSummary> summarise(Level level, Points positions, int side) const override;

 private:
  int bins() const { return static_cast<int>(heads_.cols()); }
  float scoreOfAngles(const Eigen::Vector3d& angles) const;

  Rows<float> heads_;
  float scale_;
  const RotationGrid* triples_;
};

}  // namespace fourtran
