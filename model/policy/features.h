#pragma once

#include <ATen/core/Tensor.h>

#include "model/policy/moment_operator.h"
#include "model/scene/lattice.h"

namespace fourtran {

/// A scalar field with kChannels channels, concentrated on sites.
struct Features {
  std::shared_ptr<const Sites> sites;
  /// [site, channel]
  at::Tensor values;

  /// The moment operator around each query, as [harmonic, query, shell · channel]. Differentiable in `values`.
  at::Tensor moments(const MomentBasis& basis, Points queries) const;
  /// The sum of each cell's sites, at their centre of weight.
  Features mergedWithin(const Lattice& cells) const;
};

}  // namespace fourtran
