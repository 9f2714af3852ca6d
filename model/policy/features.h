#pragma once

#include <ATen/core/Tensor.h>

#include "model/policy/moment_operator.h"

namespace fourtran {

/// A scalar field with kChannels channels, concentrated on sites.
struct Features {
  std::shared_ptr<const Sites> sites;
  /// [site, channel]
  at::Tensor values;

  /// The moment operator around each query, as [harmonic, query, shell · channel]. Differentiable in `values`.
  at::Tensor moments(const MomentBasis& basis, Points queries) const;
};

}  // namespace fourtran
