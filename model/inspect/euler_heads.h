#pragma once

#include "model/field/rotation_function.h"

namespace fourtran {

/// What three independent heads over roll, pitch and yaw would learn from a distribution: the product of its three
/// marginals. Where the angles are correlated, that product has modes which the distribution lacks.
struct EulerHeads {
  static constexpr int kBins = 48;

  /// On the triples of bins that hold any probability.
  RotationDistribution product;
  /// Each head's best bin, together.
  Rotation argmax;
  /// The share of the product outside the region that holds 99.9% of the distribution.
  double strayMass = 0;

  /// `function` must be continuous.
  static EulerHeads of(const RotationFunction& function, double temperature);
};

}  // namespace fourtran
