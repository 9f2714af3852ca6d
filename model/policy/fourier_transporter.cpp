#include "model/policy/fourier_transporter.h"

#include <format>

#include "model/base/error.h"
#include "model/policy/tensors.h"
#include "model/policy/transporter_percept.h"

namespace fourtran {
namespace {

/// A table full of clutter has about a tenth of this.
constexpr int kMostOccupiedVoxels = 200'000;
constexpr double kMostVoxels = 256.0 * 256 * 256;

class FourierTransporter final : public Policy {
 public:
  FourierTransporter(const Architecture& architecture, const Weights& weights, Fault fault)
      : networks_(std::make_shared<const TransporterNetworks>(architecture, PickNetwork(architecture, weights),
                                                              PlaceNetwork(architecture, weights), fault)) {}

  const RotationGroup& symmetry() const override { return *networks_->architecture.group; }
  bool seesFromAbove() const override { return symmetry().isPlanar(); }
  bool followsLattice() const override { return true; }
  /// The pose is continuous: this is how near the search's ascent gets to a peak.
  std::optional<PoseGap> actionResolution() const override { return PoseGap{1e-4, radians(0.1)}; }

  std::unique_ptr<const Percept> perceive(const Observation& observation, std::stop_token stop) const override {
    const Stopwatch stopwatch;
    const double voxelSize = networks_->architecture.voxelSize;
    if ((observation.lattice().bounds().sizes()(symmetry().shiftAxes()) / voxelSize).prod() > kMostVoxels) {
      throw InputError(std::format("the workspace is larger than {} of this policy's {:.1f} mm {}",
                                   seesFromAbove() ? "4,096²" : "256³", 1000 * voxelSize,
                                   seesFromAbove() ? "pixels" : "voxels"));
    }
    Voxels voxels = binned(observation, symmetry(), voxelSize);
    if (voxels.size() == 0) {
      throw NoAction("there is nothing to pick: no point lies inside the workspace and above the support plane");
    }
    if (voxels.size() > kMostOccupiedVoxels) {
      throw InputError(std::format("{} voxels are occupied, and the limit is {}", voxels.size(), kMostOccupiedVoxels));
    }
    throwIfStopped(stop);
    return std::make_unique<TransporterPercept>(networks_, std::move(voxels), observation.support(), stopwatch);
  }

 private:
  std::shared_ptr<const TransporterNetworks> networks_;
};

}  // namespace

Checkpoint untrainedCheckpoint(const Architecture& architecture, std::uint64_t seed) {
  Random random(seed);
  Weights weights = PickNetwork::initialise(architecture, random);
  weights.merge(PlaceNetwork::initialise(architecture, random));
  return {.architecture = architecture, .weights = toArrays(weights), .seed = seed};
}

std::shared_ptr<const Policy> makeFourierTransporter(const Checkpoint& checkpoint, Fault fault) {
  for (const auto& [name, expected] : untrainedCheckpoint(checkpoint.architecture, 0).weights) {
    const auto found = checkpoint.weights.find(name);
    if (found == checkpoint.weights.end()) throw InputError(std::format("the tensor {} is missing", name));
    if (found->second.shape != expected.shape) {
      throw InputError(std::format("the tensor {} does not have the shape that the architecture needs", name));
    }
    if (!std::ranges::all_of(found->second.values, [](float value) { return std::isfinite(value); })) {
      throw InputError(std::format("the tensor {} holds NaN or infinity", name));
    }
  }
  return std::make_shared<FourierTransporter>(checkpoint.architecture, toWeights(checkpoint.weights), fault);
}

}  // namespace fourtran
