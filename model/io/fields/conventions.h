#pragma once

#include <Eigen/SparseCore>
#include <string_view>

#include "model/io/ambiguity.h"

namespace fourtran {

/// How a flat vector of numbers stands for a function on SO(3). docs/fields.md has the formulas.
enum class Convention : std::uint8_t { FourTran, Escnn, E3nn, E3nnIrreps, Complex };

/// Throws InputError, listing the names.
Convention conventionNamed(std::string_view name);
std::string_view nameOf(Convention convention);

/// Asks which of the real conventions an array is in.
Question conventionQuestion();

/// A row of stored numbers times this is in SO(3)'s own basis. Complex numbers take two places in the row, and give
/// the real part of their function.
Eigen::SparseMatrix<double> toOwnBasis(Convention convention, int degree, bool storedAsComplex);

}  // namespace fourtran
