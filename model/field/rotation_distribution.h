#pragma once

#include <memory>

#include "model/group/rotation_grid.h"

namespace fourtran {

/// p(R | x) at one position, as probabilities on weighted samples of the gripper's orientation.
struct RotationDistribution {
  std::shared_ptr<const RotationGrid> grid;
  /// Rotation R of the grid stands for the gripper's orientation R · toGripper.
  Rotation toGripper = Rotation::Identity();
  /// ∝ exp(f / temperature), times each rotation's share of the Haar measure. They sum to 1.
  Eigen::ArrayXf probabilities;
  /// log ∫ exp(f / temperature) dR.
  double logTotal = 0;
  /// The largest f / temperature among the samples.
  double top = 0;
  /// In nats, against the Haar measure or equal bins: 0 if it is uniform, and negative otherwise.
  double entropy = 0;
  /// Samples in touching RotationCells of this side are neighbours.
  int cellSide = 0;
  /// False if it was too wide and too sharp at once for every part of it to be resolved.
  bool converged = true;

  /// `scores` are f / temperature.
  static RotationDistribution of(std::shared_ptr<const RotationGrid> grid, const Rotation& toGripper,
                                 const Eigen::ArrayXf& scores);

  int size() const { return grid->size(); }
  Rotation gripper(int sample) const { return grid->rotations()[sample] * toGripper; }
  /// In multiples of uniform.
  double density(int sample) const { return probabilities[sample] / grid->weight(sample); }

  /// The share of the probability that lies at higher densities than this.
  double massAbove(double density) const;
  /// The fewest samples that hold `mass`, densest first, and at most `most` of them.
  std::vector<int> densest(double mass, int most) const;
};

}  // namespace fourtran
