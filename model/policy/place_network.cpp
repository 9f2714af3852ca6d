#include "model/policy/place_network.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/addmm.h>

#include "model/policy/tensors.h"

namespace fourtran {
namespace {

constexpr const char* kPhi = "place.phi";
constexpr const char* kPsi = "place.psi";
constexpr const char* kRanging = "place.ranging";

Landing landingOf(const Voxels& pixels, std::vector<Point> held, const Point& centre) {
  Relief rest(pixels, held);
  for (Point& point : held) point -= centre;
  return {std::move(rest), std::move(held)};
}

}  // namespace

Weights PlaceNetwork::initialise(const Architecture& architecture, Random& random) {
  Weights weights;
  Encoder::initialise(weights, kPhi, *architecture.group, random);
  Encoder::initialise(weights, kPsi, *architecture.group, random);
  for (const Level level : kLevels) {
    const MomentBasis basis = architecture.basis(level);
    weights[weightName(kLift, level)] = randomTensor({basis.degree + 1, basis.width(), basis.width()}, 0.01, random);
    weights[weightName(kGripper, level)] = randomTensor({basis.harmonics(), basis.width()}, 0.01, random);
  }
  if (architecture.findsCentre) weights[kRanging] = randomTensor({Encoder::kHidden + 1, 2}, 0.01, random);
  return weights;
}

PlaceNetwork::PlaceNetwork(Architecture architecture, const Weights& weights)
    : architecture_(architecture),
      phi_(weights, kPhi),
      psi_(weights, kPsi),
      ranging_(architecture.findsCentre ? weights.at(kRanging) : at::Tensor()),
      mixing_(levelWeights(weights, kLift)),
      gripper_(levelWeights(weights, kGripper)) {}

CorrelationField PlaceNetwork::field(const Voxels& voxels, const Surroundings& scene, const Pose& pick,
                                     Laps& laps) const {
  const Crop crop = laps.after("crop", cropAround(scene, pick, architecture_));
  const Encoder::Output psi = psi_.run(crop.held);
  const Point centre = centreOf(crop, psi);
  const Features held = laps.after("ψ", Encoder::featuresOf(crop.held, psi));
  const at::Tensor moments = laps.after("lifted copies", cropMoments(held, centre));
  const SteerableKernel kernel = laps.after("κ", lift(moments, pick.linear()));
  return {
      architecture_,
      voxels.lattice,
      laps.after("φ", phi_.encode(crop.rest)),
      kernel,
      poseOf(-centre) * pick,
      architecture_.group->isPlanar() ? std::optional(landingOf(voxels, crop.held.positions, centre)) : std::nullopt};
}

Ranges PlaceNetwork::rangesOf(const Encoder::Output& psi) const {
  const std::vector<at::Tensor> read =
      at::addmm(ranging_[Encoder::kHidden], psi.hidden, ranging_.narrow(0, 0, Encoder::kHidden)).unbind(1);
  // An expected error lies between about a fiftieth of a voxel and seven voxels.
  return {architecture_.reach * (0.4 + 0.1 * read[0]),
          std::log(architecture_.voxelSize) - 1 + 3 * (read[1] / 3 + 0.5).tanh()};
}

Point PlaceNetwork::centreOf(const Crop& crop, const Encoder::Output& psi) const {
  return architecture_.findsCentre ? rangesOf(psi).centreOf(crop.held, crop.centroid) : crop.centroid;
}

at::Tensor PlaceNetwork::cropMoments(const Features& crop, const Point& centre) const {
  return crop.moments(architecture_.basis(Level::Fine), {&centre, 1}).squeeze(1);
}

SteerableKernel PlaceNetwork::lift(const at::Tensor& cropMoments, const Rotation& gripper) const {
  const RotationGroup& group = *architecture_.group;
  const auto liftTo = [&](Level level) {
    const int degree = architecture_.degree(level);
    const at::Tensor ofCrop =
        mixWithinDegrees(group, cropMoments.narrow(0, 0, group.harmonicCount(degree)), mixing_.of(level));
    return at::addmm(ofCrop, harmonicTurn(group, gripper, degree), gripper_.of(level));
  };
  return {liftTo(Level::Coarse), liftTo(Level::Fine)};
}

}  // namespace fourtran
