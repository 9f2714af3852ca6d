#pragma once

#include "model/policy/features.h"
#include "model/policy/surroundings.h"
#include "model/policy/weights.h"

namespace fourtran {

/// Gives each site features that do not change when its surroundings turn, and a gate that switches clutter off.
/// Sites whose gate is shut are dropped, so the correlation pays only for those that matter.
class Encoder {
 public:
  struct Output {
    /// [site, 1]: the gate is open above about 2 and shut below about -2.
    at::Tensor gateLogits;
    /// [site, channel], of unit length.
    at::Tensor directions;
    /// [site, kHidden]: what both are read from.
    at::Tensor hidden;
  };
  static constexpr int kHidden = 48;

  static void initialise(Weights& weights, const std::string& name, const RotationGroup& group, Random& random);
  Encoder(const Weights& weights, const std::string& name);

  /// The features for inference.
  Features encode(const Surroundings& surroundings) const { return featuresOf(surroundings, run(surroundings)); }
  static Features featuresOf(const Surroundings& surroundings, Output output);

  /// The two halves of `encode`, between which training adds noise to the gates.
  Output run(const Surroundings& surroundings) const;
  static Features applyGates(const Surroundings& surroundings, const Output& output);

 private:
  struct Layer {
    at::Tensor weight;
    at::Tensor bias;
  };

  at::Tensor mix_;
  std::array<Layer, 3> layers_;
};

}  // namespace fourtran
