#pragma once

#include "model/policy/correlation.h"
#include "model/policy/encoder.h"
#include "model/train/demonstration.h"
#include "model/train/whitening.h"

namespace fourtran {

struct NoisyEncoding {
  Features features;
  /// The mean opening of the gates, which training presses down.
  at::Tensor openGates;
};

/// One draw of what a network is given.
struct Sensed {
  Cloud cloud;
  /// For place: of the crop's centre, and of the gripper.
  Point shift = Point::Zero();
  Rotation turn = Rotation::Identity();
};

/// One network's forward pass on one demonstrated step, up to the correlation.
struct Attempt {
  NoisyEncoding scene;
  SteerableKernel kernel;
  Action label;
};

/// What differs between training the pick network and training the place network.
class Learner {
 public:
  static std::unique_ptr<Learner> forPick(const Architecture& architecture, Random& random);
  static std::unique_ptr<Learner> forPlace(const Architecture& architecture, Random& random);
  virtual ~Learner() = default;

  /// A fresh sensing of `cloud`, which is one of the step's views.
  virtual Sensed sense(const DemonstratedStep& step, const Cloud& cloud, Random& random) const = 0;
  /// Runs the network, on a lattice of its own. `gateNoise` is from 0 to 1.
  virtual Attempt attempt(const DemonstratedStep& step, const Sensed& sensed, double gateNoise, Random& random) = 0;
  /// The network's weights: the parameters, with the whitening multiplied in.
  virtual Weights weights() const = 0;
  /// How wide the fine level's peak is trained to be.
  virtual PoseGap labelWidth() const = 0;
  /// How strongly two sensings of one step are asked to give the same distribution. Zero skips the second.
  virtual double steadiness() const = 0;

  const Weights& parameters() const { return parameters_; }
  /// Shows the whitening the scene's moments that the attempt led to.
  void observe(const at::Tensor& moments);
  /// Stops the whitening from moving, so that the parameters can settle.
  void freezeWhitening() { adapting_ = false; }

 protected:
  Learner(const Architecture& architecture, Weights parameters);

  Architecture architecture_;
  Weights parameters_;
  Whitening sceneWhitening_;
  bool adapting_ = true;
};

}  // namespace fourtran
