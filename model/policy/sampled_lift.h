#pragma once

#include "model/policy/correlation.h"

namespace fourtran {

/// The field's coefficients at `position` as the paper's figure gets them: the kernel is turned into one copy for each
/// rotation of `copies`, each copy is correlated with the features, and the stack is Fourier-transformed over its
/// rotation index. It is thousands of times slower than the closed form, and shares no arithmetic with it.
Eigen::VectorXd correlateBySampledLift(const CorrelationField& field, Level level, const Point& position,
                                       const RotationGrid& copies);

/// One column for each shell, one row for each harmonic: the basis functions at `offset`, from their definition.
Eigen::MatrixXd momentBasisAt(const MomentBasis& basis, const Eigen::Vector3d& offset);

}  // namespace fourtran
