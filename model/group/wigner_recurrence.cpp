#include "model/group/wigner_recurrence.h"

#include <mutex>

#include "model/group/harmonics.h"
#include "model/group/rotation_grid.h"
#include "model/group/wigner.h"

namespace fourtran {
namespace {

/// One product S_1[first] S_(l-1)[previous], and a weight on it.
using Product = WignerRecurrence::Term;

/// For each harmonic of `degree`, the products that overlap it, weighted by the overlap.
std::vector<std::vector<Product>> couplings(int degree) {
  const Eigen::Index side = 2 * degree + 1;
  const Eigen::Index sideBefore = side - 2;
  const RotationGrid sphere = RotationGrid::exactTo(2 * degree);
  Eigen::MatrixXd overlap = Eigen::MatrixXd::Zero(3 * sideBefore, side);
  for (int tilt = 0; tilt < countOf(sphere.tilts()); ++tilt) {
    const Eigen::VectorXd harmonics = realHarmonics(sphere.tilts()[tilt].col(2), degree);
    for (int first = 0; first < 3; ++first) {
      overlap.middleRows(first * sideBefore, sideBefore).noalias() +=
          sphere.weight(tilt * sphere.twists()) * harmonics[1 + first] *
          harmonics.segment(harmonicCount(degree - 2), sideBefore) * harmonics.tail(side).transpose();
    }
  }
  std::vector<std::vector<Product>> products(side);
  for (int order = 0; order < side; ++order) {
    const Eigen::VectorXd column = overlap.col(order).normalized();
    for (int row = 0; row < column.size(); ++row) {
      const auto [first, previous] = std::div(row, static_cast<int>(sideBefore));
      if (std::abs(column[row]) > 1e-9) products[order].push_back({first, previous, column[row]});
    }
  }
  return products;
}

/// The fewest products whose part of degree l is exactly one harmonic: z S_(l-1)m alone, wherever that exists.
std::vector<Product> shortestFactors(const std::vector<Product>& coupling) {
  constexpr int kZ = 1;
  for (const Product& product : coupling) {
    if (product.first == kZ) return {{kZ, product.previous, 1 / product.weight}};
  }
  return coupling;
}

WignerRecurrence derive(int degree) {
  const int sideBefore = 2 * degree - 1;
  const double rescale = std::sqrt((2.0 * degree + 1) / (3.0 * sideBefore));
  const auto products = couplings(degree);
  WignerRecurrence recurrence;
  for (const auto& row : products) {
    for (const auto& column : products) {
      for (const Product& right : shortestFactors(column)) {
        for (const Product& left : row) {
          recurrence.terms.push_back({wignerOffset(1) + 3 * left.first + right.first,
                                      wignerOffset(degree - 1) + sideBefore * left.previous + right.previous,
                                      rescale * left.weight * right.weight});
        }
      }
      recurrence.ends.push_back(countOf(recurrence.terms));
    }
  }
  return recurrence;
}

}  // namespace

const WignerRecurrence& wignerRecurrence(int degree) {
  static std::array<WignerRecurrence, kMaxDegree + 1> recurrences;
  static std::array<std::once_flag, kMaxDegree + 1> derived;
  std::call_once(derived.at(degree), [&] { recurrences[degree] = derive(degree); });
  return recurrences[degree];
}

}  // namespace fourtran
