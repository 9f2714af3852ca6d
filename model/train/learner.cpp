#include "model/train/learner.h"

#include <ATen/TensorOperators.h>

#include "model/policy/pick_network.h"
#include "model/policy/place_network.h"
#include "model/policy/tensors.h"
#include "model/train/augment.h"

namespace fourtran {
namespace {

/// Logistic noise lets a shut gate open now and then, so that it can still learn.
NoisyEncoding encodeNoisily(const Encoder& encoder, const Surroundings& surroundings, double noise, Random& random) {
  Encoder::Output output = encoder.run(surroundings);
  const at::Tensor openGates = (output.gateLogits + 1).sigmoid().sum() / std::max(1, countOf(surroundings.positions));
  Eigen::ArrayXf uniform(surroundings.positions.size());
  for (float& value : uniform) value = static_cast<float>(random.uniform(1e-4, 1 - 1e-4));
  output.gateLogits = output.gateLogits + toTensor(static_cast<float>(noise / 2) * (uniform / (1 - uniform)).log());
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

  Sensed sense(const DemonstratedStep& step, const Cloud& cloud, Random& random) const override {
    const std::array focus{Point(step.pick.translation())};
    return {resense(cloud, focus, architecture_.reach + 0.02, architecture_.voxelSize, random)};
  }

  Attempt attempt(const DemonstratedStep& step, const Sensed& sensed, double gateNoise, Random& random) override {
    const Voxels voxels = binAtRandom(sensed.cloud, architecture_.voxelSize, random);
    const PickNetwork network(architecture_, weights());
    return {encodeNoisily(network.encoder(), describeSurroundings(voxels), gateNoise, random),
            network.kernel(),
            {step.pick.translation(), step.pick.linear()}};
  }
};

class PlaceLearner final : public Learner {
 public:
  PlaceLearner(const Architecture& architecture, Random& random)
      : Learner(architecture, PlaceNetwork::initialise(architecture, random)),
        cropWhitening_(architecture.fineDegree, architecture.basis(Level::Fine).width()) {}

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

  Sensed sense(const DemonstratedStep& step, const Cloud& cloud, Random& random) const override {
    const std::array focus{Point(step.pick.translation()), Point(step.place.translation())};
    // Any point of the object is a valid centre, and any grasp of it leads to the same motion.
    return {resense(cloud, focus, architecture_.reach + 0.05, architecture_.voxelSize, random),
            random.normalVector(0.002), rotationFromVector(random.normalVector(radians(10)))};
  }

  Attempt attempt(const DemonstratedStep& step, const Sensed& sensed, double gateNoise, Random& random) override {
    const Voxels voxels = binAtRandom(sensed.cloud, architecture_.voxelSize, random);
    const Crop crop = cropAround(describeSurroundings(voxels), step.pick, architecture_);
    const Point centre = crop.centre + sensed.shift;
    const Rotation gripper = sensed.turn * step.pick.linear();
    const Pose motion = step.place * step.pick.inverse();

    const PlaceNetwork network(architecture_, weights());
    const at::Tensor moments =
        network.cropMoments(encodeNoisily(network.psi(), crop.held, gateNoise, random).features, centre);
    if (adapting_) cropWhitening_.observe(moments.unsqueeze(1));
    return {encodeNoisily(network.phi(), crop.rest, gateNoise, random),
            network.lift(moments, gripper),
            {motion * centre, motion.linear()}};
  }

 private:
  Whitening cropWhitening_;
};

}  // namespace

Learner::Learner(const Architecture& architecture, Weights parameters)
    : architecture_(architecture),
      parameters_(std::move(parameters)),
      sceneWhitening_(architecture.fineDegree, architecture.basis(Level::Fine).width()) {
  for (const auto& [name, parameter] : parameters_) parameter.requires_grad_();
}

void Learner::observe(const at::Tensor& moments) {
  if (adapting_) sceneWhitening_.observe(moments);
}

std::unique_ptr<Learner> Learner::forPick(const Architecture& architecture, Random& random) {
  return std::make_unique<PickLearner>(architecture, random);
}

std::unique_ptr<Learner> Learner::forPlace(const Architecture& architecture, Random& random) {
  return std::make_unique<PlaceLearner>(architecture, random);
}

}  // namespace fourtran
