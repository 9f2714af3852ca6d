#include "model/train/learner.h"

#include <ATen/TensorOperators.h>

#include "model/policy/pick_network.h"
#include "model/policy/place_network.h"
#include "model/policy/tensors.h"

namespace fourtran {
namespace {

/// Logistic noise lets a shut gate open now and then, so that it can still learn.
NoisyEncoding gateNoisily(const Surroundings& surroundings, Encoder::Output output, Random* noise) {
  const at::Tensor openGates = (output.gateLogits + 1).sigmoid().sum() / std::max(1, countOf(surroundings.positions));
  if (noise != nullptr) {
    Eigen::ArrayXf uniform(surroundings.positions.size());
    for (float& value : uniform) value = static_cast<float>(noise->uniform(1e-4, 1 - 1e-4));
    output.gateLogits = output.gateLogits + toTensor((uniform / (1 - uniform)).log() / 2);
  }
  return {Encoder::applyGates(surroundings, output), openGates};
}

class PickLearner final : public Learner {
 public:
  PickLearner(const Architecture& architecture, Random& random)
      : Learner(architecture, PickNetwork::initialise(architecture, random)) {}

  /// Wider than the place's, so that varied grasps merge into one ridge.
  PoseGap labelWidth() const override { return {0.004, radians(5)}; }
  /// The ridge is nearly level, so without this, sensor noise would send the best grasp back and forth along it.
  double steadiness() const override { return 10; }

  Weights weights() const override {
    Weights weights = parameters_;
    for (const Level level : kLevels) {
      at::Tensor& kernel = weights[weightName(PickNetwork::kKernel, level)];
      kernel = mixWithinDegrees(kernel, sceneWhitening_.matrices(architecture_.degree(level)));
    }
    return weights;
  }

  Attempt attempt(const Exercise& exercise, Random* noise) const override {
    const PickNetwork network(architecture_, weights());
    return {gateNoisily(exercise.scene, network.encoder().run(exercise.scene), noise),
            network.kernel(),
            {exercise.pick.translation(), exercise.pick.linear()}};
  }
};

class PlaceLearner final : public Learner {
 public:
  PlaceLearner(const Architecture& architecture, Random& random)
      : Learner(architecture, PlaceNetwork::initialise(architecture, random)) {}

  PoseGap labelWidth() const override { return {0.003, radians(3)}; }
  double steadiness() const override { return 0; }

  Weights weights() const override {
    // The lift has a whole matrix for each degree, so a step of the same size changes the field far more.
    constexpr double kLiftScale = 0.1;
    // The gripper should settle only what the crop leaves open, so it learns slowly.
    constexpr double kGripperScale = 0.3;
    Weights weights = parameters_;
    for (const Level level : kLevels) {
      const int degree = architecture_.degree(level);
      at::Tensor& gripper = weights[weightName(PlaceNetwork::kGripper, level)];
      at::Tensor& lift = weights[weightName(PlaceNetwork::kLift, level)];
      gripper = kGripperScale * mixWithinDegrees(gripper, sceneWhitening_.matrices(degree));
      lift = kLiftScale * cropWhitening_.matrices(degree).bmm(lift).bmm(sceneWhitening_.matrices(degree));
    }
    return weights;
  }

  Attempt attempt(const Exercise& exercise, Random* noise) const override {
    const Crop crop = cropAround(exercise.scene, exercise.pick, architecture_);
    const Weights all = weights();
    const PlaceNetwork network(architecture_, all);
    const Encoder::Output psi = network.psi().run(crop.held);
    const Point centre = network.centreOf(crop, psi);
    const Features held = gateNoisily(crop.held, psi, noise).features;
    const at::Tensor moments = network.cropMoments(held, centre);
    return {gateNoisily(crop.rest, network.phi().run(crop.rest), noise),
            network.lift(moments, exercise.turn * exercise.pick.linear()),
            {exercise.motion * centre, exercise.motion.linear()},
            HeldAttempt{held, centre, moments, all.at(weightName(PlaceNetwork::kLift, Level::Fine)),
                        network.rangesOf(psi).lossAt(crop.held, exercise.centre)}};
  }
};

}  // namespace

Learner::Learner(const Architecture& architecture, Weights parameters)
    : architecture_(architecture),
      parameters_(std::move(parameters)),
      sceneWhitening_(architecture.fineDegree, architecture.basis(Level::Fine).width()),
      cropWhitening_(architecture.fineDegree, architecture.basis(Level::Fine).width()) {
  for (const auto& [name, parameter] : parameters_) parameter.requires_grad_();
}

void Learner::whiten(const Attempt& attempt, const at::Tensor& moments) {
  sceneWhitening_.observe(moments);
  if (attempt.held) cropWhitening_.observe(attempt.held->moments.unsqueeze(1));
}

Weights Learner::memory() const {
  Weights memory = sceneWhitening_.memory("scene");
  memory.merge(cropWhitening_.memory("crop"));
  return memory;
}

std::unique_ptr<Learner> Learner::of(Phase phase, const Architecture& architecture, Random random) {
  if (phase == Phase::Pick) return std::make_unique<PickLearner>(architecture, random);
  return std::make_unique<PlaceLearner>(architecture, random);
}

}  // namespace fourtran
