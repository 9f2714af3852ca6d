#pragma once

#include "model/field/action_field.h"

namespace fourtran {

/// p(R | x) at one position, as probabilities on a grid.
struct RotationDistribution {
  /// Belongs to the field, or outlives it.
  const RotationGrid* grid = nullptr;
  /// Rotation R of the grid stands for the gripper's orientation R · toGripper. Twisting R twists the gripper about
  /// its approach axis.
  Rotation toGripper = Rotation::Identity();
  /// ∝ exp(f / temperature), times each rotation's share of the Haar measure. They sum to 1, or are all 0
  /// where the policy rules the position out.
  Eigen::ArrayXf probabilities;
  double temperature = 1;
};

/// On the fine level, over rotations 7.5° apart.
RotationDistribution distributionAt(const ActionField& field, const Point& position);

/// The same, at the lowest temperature from 1 up that spreads it over about `fewestRotations` of the grid. A trained
/// policy is sharper than the grid, and would otherwise draw as one dot.
RotationDistribution softenedDistributionAt(const ActionField& field, const Point& position, double fewestRotations);

}  // namespace fourtran
