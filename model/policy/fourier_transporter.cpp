#include "model/policy/fourier_transporter.h"

#include <format>

#include "model/base/error.h"
#include "model/policy/pick_network.h"
#include "model/policy/place_network.h"
#include "model/policy/tensors.h"

namespace fourtran {
namespace {

/// A table full of clutter has about a tenth of this.
constexpr int kMostOccupiedVoxels = 200'000;
constexpr double kMostVoxels = 256.0 * 256 * 256;

struct Networks {
  Architecture architecture;
  PickNetwork pick;
  PlaceNetwork place;
};

class TransporterPercept final : public Percept {
 public:
  TransporterPercept(std::shared_ptr<const Networks> networks, Voxels voxels)
      : networks_(std::move(networks)), voxels_(std::move(voxels)), scene_(describeSurroundings(voxels_)) {}

  std::optional<Voxels> voxels() const override { return voxels_; }
  std::string whyNoPlace() const override { return "no target in view"; }

  std::shared_ptr<const ActionField> pickField() const override {
    return std::make_shared<CorrelationField>(networks_->pick.field(voxels_.lattice, scene_));
  }

  std::shared_ptr<const ActionField> placeField(const Pose& pick) const override {
    auto field = std::make_shared<CorrelationField>(networks_->place.field(voxels_.lattice, scene_, pick));
    // With nothing in view but the held object, there is nothing to place it on.
    return field->features().sites->points.empty() ? nullptr : field;
  }

  std::vector<Point> heldPoints(const Pose& pick) const override {
    return cropAround(scene_, pick, networks_->architecture).held.positions;
  }

  std::vector<std::string> stageNames() const override { return {"pick encoder", "φ", "ψ"}; }

  Stage stage(int index, const Pose& pick) const override {
    const Crop crop = cropAround(scene_, pick, networks_->architecture);
    const Features features = index == 0   ? networks_->pick.encoder().encode(scene_)
                              : index == 1 ? networks_->place.phi().encode(crop.rest)
                                           : networks_->place.psi().encode(crop.held);
    return {stageNames().at(index), voxels_.lattice, features.sites->points, toRows(features.values),
            std::vector(kChannels, 0)};
  }

 private:
  std::shared_ptr<const Networks> networks_;
  Voxels voxels_;
  Surroundings scene_;
};

class FourierTransporter final : public Policy {
 public:
  FourierTransporter(const Architecture& architecture, const Weights& weights)
      : networks_(std::make_shared<const Networks>(architecture, PickNetwork(architecture, weights),
                                                   PlaceNetwork(architecture, weights))) {}

  const RotationGroup& symmetry() const override { return RotationGroup::so3(); }
  /// The pose is continuous: this is how near the search's ascent gets to a peak.
  std::optional<PoseGap> actionResolution() const override { return PoseGap{1e-4, radians(0.1)}; }

  std::unique_ptr<const Percept> perceive(const Observation& observation, std::stop_token stop) const override {
    const double voxelSize = networks_->architecture.voxelSize;
    if (observation.lattice().bounds().volume() > kMostVoxels * std::pow(voxelSize, 3)) {
      throw InputError(
          std::format("the workspace is larger than 256³ of this policy's {:.1f} mm voxels", 1000 * voxelSize));
    }
    Voxels voxels = voxelise(observation, observation.lattice().withSpacing(voxelSize));
    if (voxels.size() == 0) {
      throw InputError("there is nothing to pick: no point lies inside the workspace and above the support plane");
    }
    if (voxels.size() > kMostOccupiedVoxels) {
      throw InputError(std::format("{} voxels are occupied, and the limit is {}", voxels.size(), kMostOccupiedVoxels));
    }
    throwIfStopped(stop);
    return std::make_unique<TransporterPercept>(networks_, std::move(voxels));
  }

 private:
  std::shared_ptr<const Networks> networks_;
};

}  // namespace

Checkpoint untrainedCheckpoint(const Architecture& architecture, std::uint64_t seed) {
  Random random(seed);
  Weights weights = PickNetwork::initialise(architecture, random);
  weights.merge(PlaceNetwork::initialise(architecture, random));
  return {.architecture = architecture, .weights = toArrays(weights), .seed = seed};
}

std::shared_ptr<const Policy> makeFourierTransporter(const Checkpoint& checkpoint) {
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
  return std::make_shared<FourierTransporter>(checkpoint.architecture, toWeights(checkpoint.weights));
}

}  // namespace fourtran
