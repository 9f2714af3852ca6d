#include "model/policy/pick_network.h"

namespace fourtran {
namespace {

constexpr const char* kEncoder = "pick.encoder";

}  // namespace

Weights PickNetwork::initialise(const Architecture& architecture, Random& random) {
  Weights weights;
  Encoder::initialise(weights, kEncoder, *architecture.group, random);
  for (const Level level : kLevels) {
    const MomentBasis basis = architecture.basis(level);
    weights[weightName(kKernel, level)] = randomTensor({basis.harmonics(), basis.width()}, 0.01, random);
  }
  return weights;
}

PickNetwork::PickNetwork(Architecture architecture, const Weights& weights)
    : architecture_(architecture), encoder_(weights, kEncoder), kernel_(levelWeights(weights, kKernel)) {}

CorrelationField PickNetwork::field(const Voxels& voxels, const Surroundings& scene) const {
  if (!architecture_.group->isPlanar()) return {architecture_, voxels.lattice, encoder_.encode(scene), kernel_};
  return {
      architecture_,          voxels.lattice, encoder_.encode(scene), kernel_, poseOf(Point::Zero(), pointingDown()),
      Landing{Relief(voxels)}};
}

}  // namespace fourtran
