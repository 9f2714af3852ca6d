#pragma once

#include <functional>

#include "model/field/rotation_distribution.h"

namespace fourtran {

/// The distribution ∝ exp `scoresOf` over SO(3), however sharp its peaks. Cells are split wherever they might hold
/// probability, until they are about as narrow as the peaks; the midpoint rule's error then falls exponentially.
/// `curvature` is the largest size of the scores' Laplacian, in nats per square radian.
RotationDistribution integrateAdaptively(const std::function<Eigen::VectorXf(Rotations)>& scoresOf, double curvature);

}  // namespace fourtran
