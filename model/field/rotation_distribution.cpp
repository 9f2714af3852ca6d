#include "model/field/rotation_distribution.h"

#include "model/base/exponential.h"
#include "model/base/statistics.h"

namespace fourtran {
namespace {

Eigen::ArrayXf weightsOf(const RotationGrid& grid) {
  Eigen::ArrayXf weights(grid.size());
  for (int first = 0; first < grid.size(); first += grid.twists()) {
    weights.segment(first, grid.twists()).setConstant(static_cast<float>(grid.weight(first)));
  }
  return weights;
}

/// In vectors of floats, whose rounding does not pile up over a short run.
double sumOf(const Eigen::ArrayXf& values) {
  constexpr Eigen::Index kRun = 512;
  double sum = 0;
  for (Eigen::Index first = 0; first < values.size(); first += kRun)
    sum += values.segment(first, std::min(kRun, values.size() - first)).sum();
  return sum;
}

}  // namespace

RotationDistribution RotationDistribution::of(std::shared_ptr<const RotationGrid> grid, const Rotation& toGripper,
                                              const Eigen::ArrayXf& scores) {
  const float top = scores.maxCoeff();
  const Eigen::ArrayXf mass = flooredExp(scores - top) * weightsOf(*grid);
  const double total = sumOf(mass);
  // Cells a third wider than the samples' spacing leave no gaps in a mode.
  const int cellSide = std::clamp(static_cast<int>(0.75 * std::cbrt(grid->size() / 4.0)), 12, 32);
  const double entropy = std::log(total) - sumOf(mass * (scores - top).max(-40)) / total;
  return {std::move(grid),        toGripper, mass * static_cast<float>(1 / total), top + std::log(total), top,
          std::min(0.0, entropy), cellSide};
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
