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
  /// In the plane wider still, or it would learn each shown shape's grasp by heart.
  PoseGap labelWidth() const override {
    const double widening = architecture_.group->isPlanar() ? 2 : 1;
    return {0.004 * architecture_.scale() * widening, radians(5) * widening};
  }
  /// The ridge is nearly level, so without this, sensor noise would send the best grasp back and forth along it.
  double steadiness() const override { return 10; }

  Weights whitened(Weights weights, int power) const override {
    for (const Level level : kLevels) {
      at::Tensor& kernel = weights[weightName(PickNetwork::kKernel, level)];
      kernel =
          mixWithinDegrees(*architecture_.group, kernel, sceneWhitening_.matrices(architecture_.degree(level), power));
    }
    return weights;
  }

  Attempt attempt(const Exercise& exercise, Random* noise) const override {
    const PickNetwork network(architecture_, weights());
    const RotationGroup& group = *architecture_.group;
    const Rotation gripper = exercise.pick.linear();
    return {gateNoisily(exercise.scene, network.encoder().run(exercise.scene), noise),
            network.kernel(),
            {group.shiftPart(exercise.pick.translation()),
             group.isPlanar() ? Rotation(gripper * pointingDown()) : gripper}};
  }
};

class PlaceLearner final : public Learner {
 public:
  PlaceLearner(const Architecture& architecture, Random& random)
      : Learner(architecture, PlaceNetwork::initialise(architecture, random)) {}

  PoseGap labelWidth() const override { return {0.003 * architecture_.scale(), radians(3)}; }
  double steadiness() const override { return 0; }

  Weights whitened(Weights weights, int power) const override {
    // The lift has a whole matrix for each degree, so a step of the same size changes the field far more.
    constexpr double kLiftScale = 0.1;
    // The gripper should settle only what the crop leaves open, so it learns slowly.
    constexpr double kGripperScale = 0.3;
    for (const Level level : kLevels) {
      const int degree = architecture_.degree(level);
      at::Tensor& gripper = weights[weightName(PlaceNetwork::kGripper, level)];
      at::Tensor& lift = weights[weightName(PlaceNetwork::kLift, level)];
      gripper = std::pow(kGripperScale, power) *
                mixWithinDegrees(*architecture_.group, gripper, sceneWhitening_.matrices(degree, power));
      lift = std::pow(kLiftScale, power) *
             cropWhitening_.matrices(degree, power).bmm(lift).bmm(sceneWhitening_.matrices(degree, power));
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
            {architecture_.group->shiftPart(exercise.motion * centre), exercise.motion.linear()},
            HeldAttempt{
                held, centre, moments, all.at(weightName(PlaceNetwork::kLift, Level::Fine)),
                architecture_.findsCentre ? network.rangesOf(psi).lossAt(crop.held, exercise.centre) : at::Tensor()}};
  }
};

}  // namespace

Learner::Learner(const Architecture& architecture, Weights parameters)
    : architecture_(architecture),
      parameters_(std::move(parameters)),
      sceneWhitening_(architecture.basis(Level::Fine)),
      cropWhitening_(architecture.basis(Level::Fine)) {
  for (const auto& [name, parameter] : parameters_) parameter.requires_grad_();
}

void Learner::adopt(const Weights& weights) {
  const Weights plain = whitened(weights, -1);
  for (const auto& [name, parameter] : parameters_) parameter.detach().copy_(plain.at(name));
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
