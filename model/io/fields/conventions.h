#pragma once

#include <Eigen/SparseCore>
#include <string_view>

#include "model/io/ambiguity.h"

namespace fourtran {

/// How a flat vector of numbers stands for a function of rotations. docs/fields.md has the formulas.
enum class Convention : std::uint8_t { FourTran, Escnn, E3nn, E3nnIrreps, Complex, Channels, ChannelsClockwise };

/// In the plane alone: one score for each of equally spaced turns.
constexpr bool isChannels(Convention convention) {
  return convention >= Convention::Channels;
}

/// Throws InputError, listing the names.
Convention conventionNamed(std::string_view name);
std::string_view nameOf(Convention convention);

/// Asks which of the real conventions an array is in.
Question conventionQuestion(bool planar);

/// A row of stored numbers times this is in SO(3)'s own basis. Complex numbers take two places in the row, and give
/// the real part of their function.
Eigen::SparseMatrix<double> toOwnBasis(Convention convention, int degree, bool storedAsComplex);

/// The same into SO(2)'s. Throws InputError for a convention that has no planar form.
Eigen::SparseMatrix<double> toPlanarBasis(Convention convention, int degree);

}  // namespace fourtran
