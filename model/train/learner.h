#pragma once

#include "model/policy/correlation.h"
#include "model/policy/decision.h"
#include "model/policy/encoder.h"
#include "model/train/whitening.h"

namespace fourtran {

struct NoisyEncoding {
  Features features;
  /// The mean opening of the gates, which training presses down.
  at::Tensor openGates;
};

/// A lesson, binned and described: all of a forward pass that needs no weights.
struct Exercise {
  Surroundings scene;
  Pose pick;
  Pose motion;
  /// Of the whole object, of which the scene may show a part.
  Point centre;
  /// For place: of the gripper. Any grasp of the object leads to the same motion.
  Rotation turn;
};

/// The place network's pass over the crop.
struct HeldAttempt {
  Features features;
  Point centre;
  /// M and the fine level's W.
  at::Tensor moments;
  at::Tensor mixing;
  /// Undefined unless the architecture finds its centre.
  at::Tensor centreLoss;
};

/// One network's forward pass on one exercise, up to the correlation.
struct Attempt {
  NoisyEncoding scene;
  SteerableKernel kernel;
  Action label;
  /// For place.
  std::optional<HeldAttempt> held;
};

/// What differs between training the pick network and training the place network.
class Learner {
 public:
  static std::unique_ptr<Learner> of(Phase phase, const Architecture& architecture, Random random);
  virtual ~Learner() = default;

  /// Runs the network. Unless `noise` is null, it shakes the gates.
  virtual Attempt attempt(const Exercise& exercise, Random* noise) const = 0;
  /// The network's weights: the parameters, with the whitening multiplied in.
  Weights weights() const { return whitened(parameters_, 1); }
  /// Sets the parameters that give its own among these weights.
  void adopt(const Weights& weights);
  /// How wide the fine level's peak is trained to be.
  virtual PoseGap labelWidth() const = 0;
  /// How strongly two sensings of one step are asked to give the same distribution. Zero skips the second.
  virtual double steadiness() const = 0;

  const Weights& parameters() const { return parameters_; }
  /// Shows the whitening an attempt, and the scene's moments that it led to.
  void whiten(const Attempt& attempt, const at::Tensor& moments);
  /// The whitening's own tensors.
  Weights memory() const;

 protected:
  Learner(const Architecture& architecture, Weights parameters);

  /// With a `power` of -1, the whitening is taken out.
  virtual Weights whitened(Weights weights, int power) const = 0;

  Architecture architecture_;
  Weights parameters_;
  Whitening sceneWhitening_;
  Whitening cropWhitening_;
};

}  // namespace fourtran
