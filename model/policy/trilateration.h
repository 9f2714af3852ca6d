#pragma once

#include "model/policy/surroundings.h"

namespace fourtran {

/// How far each site takes itself to be from its object's centre. These are invariants, so the centre moves with the
/// object. The centroid of a partial view moves with the view, and this centre moves a third as far.
struct Ranges {
  /// [site], in metres.
  at::Tensor distances;
  /// [site]: the log of the error that each expects, in metres.
  at::Tensor logErrors;

  /// The point that fits the distances best, sought from `start`.
  Point centreOf(const Surroundings& sites, const Point& start) const;
  /// The mean negative log likelihood of a known centre.
  at::Tensor lossAt(const Surroundings& sites, const Point& centre) const;
};

}  // namespace fourtran
