#pragma once

#include "model/base/arrays.h"

namespace fourtran {

/// How many entries the Wigner-D matrices up to `degree` have together.
constexpr int wignerCount(int degree) {
  return (degree + 1) * (2 * degree + 1) * (2 * degree + 3) / 3;
}

/// Where the block of `degree` starts in a flat vector of coefficients.
constexpr int wignerOffset(int degree) {
  return wignerCount(degree - 1);
}

/// One row for each rotation: √(2l+1) D_l(R), row-major, for l from 0 to `degree`. These are orthonormal under the
/// Haar measure. D is real, with S(Rp) = D(R) S(p) for the harmonics S. `Scalar` is float or double.
template <class Scalar>
Rows<Scalar> wignerTable(Rotations rotations, int degree);

/// The orthogonal matrices D_0(R) to D_degree(R).
std::vector<Rows<double>> wignerMatrices(const Rotation& rotation, int degree);

}  // namespace fourtran
