#include "model/field/rotation_distribution.h"

#include "model/base/statistics.h"

namespace fourtran {
namespace {

/// Lower scores count as this. It keeps denormal numbers, which are slow, out of the sums.
constexpr float kFloorNats = -40;

Eigen::ArrayXf weightsOf(const RotationGrid& grid) {
  Eigen::ArrayXf weights(grid.size());
  for (int first = 0; first < grid.size(); first += grid.twists()) {
    weights.segment(first, grid.twists()).setConstant(static_cast<float>(grid.weight(first)));
  }
  return weights;
}

}  // namespace

RotationDistribution RotationDistribution::of(std::shared_ptr<const RotationGrid> grid, const Rotation& toGripper,
                                              const Eigen::ArrayXf& scores) {
  const float top = scores.maxCoeff();
  const Eigen::ArrayXf mass = weightsOf(*grid) * (scores - top).max(kFloorNats).exp();
  const double total = mass.cast<double>().sum();
  // Cells a third wider than the samples' spacing leave no gaps in a mode.
  const int cellSide = std::clamp(static_cast<int>(0.75 * std::cbrt(grid->size() / 4.0)), 12, 32);
  return {std::move(grid), toGripper, mass / static_cast<float>(total), top + std::log(total), top, cellSide};
}

double RotationDistribution::entropy() const {
  return std::min(0.0, -(probabilities * (probabilities / weightsOf(*grid)).log()).cast<double>().sum());
}

double RotationDistribution::massAbove(double density) const {
  return (probabilities > static_cast<float>(density) * weightsOf(*grid)).select(probabilities, 0).cast<double>().sum();
}

std::vector<int> RotationDistribution::densest(double mass, int most) const {
  std::vector<int> samples = largest(Eigen::ArrayXf(probabilities / weightsOf(*grid)), most);
  std::size_t count = 0;
  for (double held = 0; count < samples.size() && held < mass; ++count) held += probabilities[samples[count]];
  samples.resize(count);
  return samples;
}

}  // namespace fourtran
