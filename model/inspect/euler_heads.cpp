#include "model/inspect/euler_heads.h"

#include "model/scene/lattice.h"

namespace fourtran {

EulerHeads EulerHeads::of(const RotationFunction& function, double temperature) {
  constexpr double kStep = 2 * kPi / kBins;
  const RotationDistribution distribution = function.converged(temperature);
  // Each bin keeps the mean of its angles, as a head with an offset would, so that rounding makes no stray mass.
  Eigen::ArrayX3d heads = Eigen::ArrayX3d::Zero(kBins, 3);
  Eigen::ArrayX3d offsets = heads;
  for (int sample = 0; sample < distribution.size(); ++sample) {
    const Eigen::Vector3d angles = rollPitchYaw(distribution.gripper(sample)) / kStep;
    for (int head = 0; head < 3; ++head) {
      const int bin = static_cast<int>(std::lround(angles[head]) + kBins) % kBins;
      heads(bin, head) += distribution.probabilities[sample];
      offsets(bin, head) += distribution.probabilities[sample] * (angles[head] - std::round(angles[head]));
    }
  }
  offsets /= heads.max(1e-300);

  const Lattice triples{.size = Cell::Constant(kBins)};
  std::vector<Rotation> rotations;
  std::vector<float> logs;
  for (int index = 0; index < triples.cellCount(); ++index) {
    const Cell bins = triples.cellOf(index);
    const double mass = heads(bins[0], 0) * heads(bins[1], 1) * heads(bins[2], 2);
    if (mass < 1e-7) continue;
    const Eigen::Vector3d offset(offsets(bins[0], 0), offsets(bins[1], 1), offsets(bins[2], 2));
    rotations.push_back(rotationFromRollPitchYaw(kStep * (bins.cast<double>() + offset)));
    logs.push_back(static_cast<float>(std::log(mass)));
  }
  const Eigen::ArrayXd densities =
      (function.scores(rotations).cast<double>().array() / temperature - distribution.logTotal).exp();
  const double edge = distribution.density(distribution.densest(0.999, distribution.size()).back());
  const Rotation argmax = rotations[std::ranges::max_element(logs) - logs.begin()];
  RotationDistribution product =
      RotationDistribution::of(std::make_shared<const RotationGrid>(RotationGrid::ofBins(std::move(rotations))),
                               Rotation::Identity(), Eigen::ArrayXf::Map(logs.data(), countOf(logs)));
  const double stray = (densities < 0.99 * edge).select(product.probabilities, 0).cast<double>().sum();
  return {std::move(product), argmax, stray};
}

}  // namespace fourtran
