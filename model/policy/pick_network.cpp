#include "model/policy/pick_network.h"

#include "model/group/harmonics.h"

namespace fourtran {
namespace {

constexpr const char* kEncoder = "pick.encoder";

}  // namespace

Weights PickNetwork::initialise(const Architecture& architecture, Random& random) {
  Weights weights;
  Encoder::initialise(weights, kEncoder, random);
  for (const Level level : kLevels) {
    const MomentBasis basis = architecture.basis(level);
    weights[weightName(kKernel, level)] = randomTensor({harmonicCount(basis.degree), basis.width()}, 0.01, random);
  }
  return weights;
}

PickNetwork::PickNetwork(Architecture architecture, const Weights& weights)
    : architecture_(architecture), encoder_(weights, kEncoder), kernel_(levelWeights(weights, kKernel)) {}

CorrelationField PickNetwork::field(const Lattice& voxels, const Surroundings& scene) const {
  return {architecture_, voxels, encoder_.encode(scene), kernel_};
}

}  // namespace fourtran
