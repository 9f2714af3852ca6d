#include "model/policy/place_network.h"

#include <ATen/ops/addmm.h>

#include "model/group/harmonics.h"
#include "model/group/wigner.h"
#include "model/policy/tensors.h"

namespace fourtran {
namespace {

constexpr const char* kPhi = "place.phi";
constexpr const char* kPsi = "place.psi";

at::Tensor blockDiagonalWigner(const Rotation& rotation, int degree) {
  Rows<float> matrix = Rows<float>::Zero(harmonicCount(degree), harmonicCount(degree));
  Eigen::Index start = 0;
  for (const Rows<double>& block : wignerMatrices(rotation, degree)) {
    matrix.block(start, start, block.rows(), block.cols()) = block.cast<float>();
    start += block.rows();
  }
  return toTensor(matrix);
}

}  // namespace

Weights PlaceNetwork::initialise(const Architecture& architecture, Random& random) {
  Weights weights;
  Encoder::initialise(weights, kPhi, random);
  Encoder::initialise(weights, kPsi, random);
  for (const Level level : kLevels) {
    const MomentBasis basis = architecture.basis(level);
    weights[weightName(kLift, level)] = randomTensor({basis.degree + 1, basis.width(), basis.width()}, 0.01, random);
    weights[weightName(kGripper, level)] = randomTensor({harmonicCount(basis.degree), basis.width()}, 0.01, random);
  }
  return weights;
}

PlaceNetwork::PlaceNetwork(Architecture architecture, const Weights& weights)
    : architecture_(architecture),
      phi_(weights, kPhi),
      psi_(weights, kPsi),
      mixing_(levelWeights(weights, kLift)),
      gripper_(levelWeights(weights, kGripper)) {}

CorrelationField PlaceNetwork::field(const Lattice& voxels, const Surroundings& scene, const Pose& pick,
                                     Laps& laps) const {
  const Crop crop = laps.after("crop", cropAround(scene, pick, architecture_));
  const Features held = laps.after("ψ", psi_.encode(crop.held));
  const at::Tensor moments = laps.after("lifted copies", cropMoments(held, crop.centre));
  const SteerableKernel kernel = laps.after("κ", lift(moments, pick.linear()));
  return {architecture_, voxels, laps.after("φ", phi_.encode(crop.rest)), kernel, poseOf(-crop.centre) * pick};
}

at::Tensor PlaceNetwork::cropMoments(const Features& crop, const Point& centre) const {
  return crop.moments(architecture_.basis(Level::Fine), {&centre, 1}).squeeze(1);
}

SteerableKernel PlaceNetwork::lift(const at::Tensor& cropMoments, const Rotation& gripper) const {
  const auto liftTo = [&](Level level) {
    const int degree = architecture_.degree(level);
    const at::Tensor ofCrop = mixWithinDegrees(cropMoments.narrow(0, 0, harmonicCount(degree)), mixing_.of(level));
    return at::addmm(ofCrop, blockDiagonalWigner(gripper, degree), gripper_.of(level));
  };
  return {liftTo(Level::Coarse), liftTo(Level::Fine)};
}

}  // namespace fourtran
