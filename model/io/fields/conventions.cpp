#include "model/io/fields/conventions.h"

#include <complex>
#include <format>

#include "model/group/wigner.h"
#include "model/io/text.h"

namespace fourtran {
namespace {

struct ConventionName {
  std::string_view name;
  std::string_view meaning;
};

constexpr std::array<ConventionName, 7> kConventionNames{{
    {"fourtran", "as this program saves fields"},
    {"escnn", "escnn's band-limited regular representation, as FourierPointwise takes"},
    {"e3nn", "coefficients of e3nn's flat_wigner or SO3Grid, as in Image2Sphere"},
    {"e3nn-irreps", "the output of an equivariant e3nn network, 1x0e + 3x1e + 5x2e + …"},
    {"complex", "textbook complex Wigner-D coefficients"},
    {"channels", "one score for each of equally spaced turns, anticlockwise from above"},
    {"channels-clockwise", "the same, clockwise"},
}};

/// U, with real harmonics S = U Y.
Eigen::MatrixXcd realFromComplex(int l) {
  const std::complex<double> i(0, 1);
  const double half = std::sqrt(0.5);
  Eigen::MatrixXcd change = Eigen::MatrixXcd::Identity(2 * l + 1, 2 * l + 1);
  for (int m = 1; m <= l; ++m) {
    const double sign = m % 2 == 0 ? 1 : -1;
    change(l + m, l - m) = half;
    change(l + m, l + m) = sign * half;
    change(l - m, l - m) = i * half;
    change(l - m, l + m) = -i * sign * half;
  }
  return change;
}

/// The own block is Re(M B Mᴴ), where B is the stored block or its transpose. This gives M.
Eigen::MatrixXcd changeOfBasis(Convention convention, int l) {
  if (convention == Convention::Complex) return realFromComplex(l) / std::pow(2 * l + 1, 0.25);
  // e3nn renames the axes, so that y is the pole.
  const Rotation renaming = convention == Convention::E3nn || convention == Convention::E3nnIrreps
                                ? Rotation{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}
                                : Rotation::Identity();
  return wignerMatrices(renaming, l).back().cast<std::complex<double>>();
}

}  // namespace

Convention conventionNamed(std::string_view name) {
  const std::string lower = lowerCase(trimmed(name));
  const auto* found = std::ranges::find(kConventionNames, lower, &ConventionName::name);
  if (found == kConventionNames.end()) {
    throw InputError(
        std::format("the convention \"{}\" is none of fourtran, escnn, e3nn, e3nn-irreps and complex, nor the planar "
                    "channels and channels-clockwise",
                    name));
  }
  return static_cast<Convention>(found - kConventionNames.begin());
}

std::string_view nameOf(Convention convention) {
  return kConventionNames[static_cast<int>(convention)].name;
}

Question conventionQuestion(bool planar) {
  Question question{"the file does not say which convention its coefficients are in", "--convention",
                    &Reading::convention};
  for (const int convention : planar ? std::array{0, 1, 5, 6} : std::array{0, 1, 2, 3}) {
    const auto& [name, meaning] = kConventionNames.at(convention);
    question.choices.push_back({std::string(name), std::string(meaning)});
  }
  return question;
}

Eigen::SparseMatrix<double> toPlanarBasis(Convention convention, int degree) {
  if (convention != Convention::FourTran && convention != Convention::Escnn) {
    throw InputError(
        std::format("the {} convention has no planar form; those are fourtran, escnn, channels and channels-clockwise",
                    nameOf(convention)));
  }
  const int count = 2 * degree + 1;
  Eigen::SparseMatrix<double> matrix(count, count);
  for (int stored = 0; stored < count; ++stored) {
    // escnn has each frequency's cosine before its sine.
    const int partner = stored == 0 ? 0 : stored % 2 == 1 ? stored + 1 : stored - 1;
    matrix.insert(stored, convention == Convention::Escnn ? partner : stored) = 1;
  }
  return matrix;
}

Eigen::SparseMatrix<double> toOwnBasis(Convention convention, int degree, bool storedAsComplex) {
  const bool transposed = convention == Convention::Escnn || convention == Convention::E3nnIrreps;
  const int parts = storedAsComplex ? 2 : 1;
  std::vector<Eigen::Triplet<double>> terms;
  const auto addTerm = [&](int from, int to, double weight) {
    // Exact where the change only reorders.
    if (std::abs(weight - 1) < 1e-13) weight = 1;
    if (std::abs(weight) > 1e-13) terms.emplace_back(from, to, weight);
  };
  for (int l = 0; l <= degree; ++l) {
    const int side = 2 * l + 1;
    const Eigen::MatrixXcd change = changeOfBasis(convention, l);
    for (int own = 0; own < side * side; ++own) {
      for (int stored = 0; stored < side * side; ++stored) {
        const auto [row, column] =
            transposed ? std::pair(stored % side, stored / side) : std::pair(stored / side, stored % side);
        const std::complex<double> weight = change(own / side, row) * std::conj(change(own % side, column));
        addTerm(parts * (wignerOffset(l) + stored), wignerOffset(l) + own, weight.real());
        if (storedAsComplex) addTerm(2 * (wignerOffset(l) + stored) + 1, wignerOffset(l) + own, -weight.imag());
      }
    }
  }
  Eigen::SparseMatrix<double> matrix(static_cast<Eigen::Index>(parts) * wignerCount(degree), wignerCount(degree));
  matrix.setFromTriplets(terms.begin(), terms.end());
  return matrix;
}

}  // namespace fourtran
