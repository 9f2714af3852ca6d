#pragma once

#include <array>

#include "model/base/arrays.h"

namespace fourtran {

/// The highest degree of harmonics and Wigner-D matrices.
constexpr int kMaxDegree = 16;

/// How many harmonics have a degree up to `degree`. Order m of degree l is at l² + l + m.
constexpr int harmonicCount(int degree) {
  return (degree + 1) * (degree + 1);
}

/// Real solid harmonics |v|^l S_lm(v / |v|), orthonormal on the unit sphere, with degree 1 ordered (y, z, x).
Eigen::VectorXd realHarmonics(const Eigen::Vector3d& vector, int degree);

/// Constants of P_lm = a z P_(l-1)m - b r² P_(l-2)m, indexed [l][m]; a[m][m] holds P_mm itself.
template <class Scalar>
struct LegendreRecurrence {
  using Table = std::array<std::array<Scalar, kMaxDegree + 2>, kMaxDegree + 2>;
  Table a{};
  Table b{};
};

/// For float and double.
template <class Scalar>
const LegendreRecurrence<Scalar>& legendreRecurrence();

}  // namespace fourtran
