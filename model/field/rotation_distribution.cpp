#include "model/field/rotation_distribution.h"

#include <utility>

namespace fourtran {
namespace {

constexpr int kPlotSide = 8;

/// Scores and weights on the grid, from which the distribution at any temperature follows.
class GridScores {
 public:
  GridScores(const ActionField& field, const Point& position)
      : grid_(&field.grid(kPlotSide)), toGripper_(field.gripperOffset().linear()), weights_(grid_->size()) {
    // Where any rotation can be scored, the grid is laid over the gripper's orientations themselves.
    const bool anyRotation = field.continuous() && field.group().turnAxes().size() == 3;
    const Rotation right =
        anyRotation ? Rotation(std::exchange(toGripper_, Rotation::Identity()).transpose()) : Rotation::Identity();
    scores_ = field.scoresOnGrid(Level::Fine, position, kPlotSide, right);
    ruledOut_ = isImpossible(scores_.maxCoeff());
    scores_ -= scores_.maxCoeff();
    for (int index = 0; index < grid_->size(); ++index) weights_[index] = static_cast<float>(grid_->weight(index));
  }

  RotationDistribution at(double temperature) const {
    // The floor keeps denormal numbers, which are slow, out of the sums.
    const Eigen::ArrayXf mass = weights_ * (scores_ / static_cast<float>(temperature)).max(-25).exp();
    return {grid_, toGripper_, mass * (ruledOut_ ? 0 : 1 / mass.sum()), temperature};
  }

 private:
  const RotationGrid* grid_;
  Rotation toGripper_;
  Eigen::ArrayXf scores_;
  Eigen::ArrayXf weights_;
  bool ruledOut_ = false;
};

}  // namespace

RotationDistribution distributionAt(const ActionField& field, const Point& position) {
  return GridScores(field, position).at(1);
}

RotationDistribution softenedDistributionAt(const ActionField& field, const Point& position, double fewestRotations) {
  const GridScores scores(field, position);
  // Bins are drawn as they are: one that holds all the probability is the whole truth.
  if (!field.continuous()) return scores.at(1);
  RotationDistribution distribution;
  for (const double temperature : {1.0, 1.5, 2.0, 3.0, 5.0, 7.0, 10.0, 15.0, 20.0, 30.0, 50.0, 100.0}) {
    distribution = scores.at(temperature);
    const double spread = 1 / distribution.probabilities.square().sum();
    if (spread >= std::min(fewestRotations, distribution.grid->size() / 20.0)) break;
  }
  return distribution;
}

}  // namespace fourtran
