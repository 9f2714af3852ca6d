#pragma once

#include <memory>

#include "model/policy/moment_operator.h"

namespace fourtran {

/// What `correlate` makes of the moment operator's output, without the moments. The kernel is applied to each site's
/// channels first, and only once, which leaves a third of the products for each query. It has no backward pass.
class FusedCorrelation {
 public:
  struct Operands;

  /// `features` is [site, channel], and `kernel` [harmonic, shell · channel].
  FusedCorrelation(const MomentBasis& basis, std::shared_ptr<const Sites> sites, Rows<float> features,
                   const Rows<float>& kernel);

  /// One row for each query. It is fastest when those that follow each other are near each other. `bricks` says which
  /// should stay together: it holds a number for each. It may be called from several threads.
  Rows<float> coefficients(Points queries, std::span<const int> bricks) const;

 private:
  std::shared_ptr<const Operands> operands_;
};

}  // namespace fourtran
