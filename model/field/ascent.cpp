#include "model/field/ascent.h"

#include <Eigen/Eigenvalues>

namespace fourtran {
namespace {

constexpr double kProbeCells = 0.15;
constexpr double kProbeRadians = radians(1.5);
constexpr double kConvergedProbes = 0.02;

using AxisPairs = std::span<const std::pair<int, int>>;

AxisPairs pairsAmong(int axes) {
  static constexpr std::array kPairs{std::pair(1, 0), std::pair(2, 0), std::pair(2, 1)};
  return AxisPairs(kPairs).first(axes * (axes - 1) / 2);
}

/// Zero; then +e and -e for each axis; then e + e' for each pair. With every pair, they determine a quadratic.
std::vector<Eigen::VectorXd> stencil(int axes, AxisPairs pairs) {
  const auto unit = [&](int axis) { return Eigen::VectorXd::Unit(axes, axis); };
  std::vector<Eigen::VectorXd> offsets{Eigen::VectorXd::Zero(axes)};
  for (int axis = 0; axis < axes; ++axis) offsets.insert(offsets.end(), {unit(axis), -unit(axis)});
  for (const auto& [axis, other] : pairs) offsets.emplace_back(unit(axis) + unit(other));
  return offsets;
}

constexpr int ahead(int axis) {
  return 1 + 2 * axis;
}

constexpr int behind(int axis) {
  return 2 + 2 * axis;
}

/// Fills the derivatives along the axes of one stencil, from the values on it.
void differentiate(const Eigen::VectorXd& values, AxisPairs pairs, Eigen::Ref<Eigen::VectorXd> gradient,
                   Eigen::Ref<Eigen::MatrixXd> hessian) {
  const int axes = countOf(gradient);
  for (int axis = 0; axis < axes; ++axis) {
    gradient[axis] = (values[ahead(axis)] - values[behind(axis)]) / 2;
    hessian(axis, axis) = values[ahead(axis)] + values[behind(axis)] - 2 * values[0];
  }
  for (int offset = ahead(axes); const auto& [axis, other] : pairs)
    hessian(axis, other) = values[offset++] - values[ahead(axis)] - values[ahead(other)] + values[0];
}

/// The step up a quadratic that is no longer than `radius`. Only the Hessian's lower triangle is read.
Eigen::VectorXd dampedNewtonStep(const Eigen::VectorXd& gradient, const Eigen::MatrixXd& hessian, double radius) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(hessian);
  const Eigen::ArrayXd slope = solver.eigenvectors().transpose() * gradient;
  // Where the field curves upwards there is no peak to aim at, and damping alone sets the length.
  const Eigen::ArrayXd curvature = (-solver.eigenvalues().array()).max(0.0);
  // Less still for the faint field of an untrained network.
  double damping = std::clamp(1e-3 * curvature.maxCoeff(), 1e-12, 1e-6);
  while ((slope / (curvature + damping)).matrix().norm() > radius) damping *= 1.3;
  return solver.eigenvectors() * (slope / (curvature + damping)).matrix();
}

Eigen::Vector3d alongAxes(std::span<const int> axes, const Eigen::VectorXd& amounts) {
  Eigen::Vector3d vector = Eigen::Vector3d::Zero();
  for (int index = 0; index < countOf(axes); ++index) vector[axes[index]] = amounts[index];
  return vector;
}

}  // namespace

Ascent::Ascent(const ActionField& field, const Action& start)
    : field_(&field),
      lattice_(field.lattice(Level::Fine)),
      shiftAxes_(field.resolvesPosition() ? field.group().shiftAxes() : std::span<const int>()) {
  const int axes = countOf(shiftAxes_) + countOf(field.group().turnAxes());
  best_ = {start, Eigen::VectorXd::Zero(axes), Eigen::MatrixXd::Zero(axes, axes)};
  best_ = fitAt(start);
}

Point Ascent::shifted(const Point& position, const Eigen::VectorXd& step) const {
  return position + kProbeCells * lattice_.spacing * alongAxes(shiftAxes_, step);
}

Rotation Ascent::turned(const Rotation& rotation, const Eigen::VectorXd& step) const {
  return rotationFromVector(kProbeRadians * alongAxes(field_->group().turnAxes(), step)) * rotation;
}

Ascent::Quadratic Ascent::fitAt(const Action& action) {
  const int shifts = countOf(shiftAxes_);
  const int turns = countOf(field_->group().turnAxes());
  // Positions are what cost, and eight fill one vector. So each fit renews only one pair of shifts.
  AxisPairs shiftPairs = pairsAmong(shifts);
  if (!shiftPairs.empty()) shiftPairs = shiftPairs.subspan(fits_++ % shiftPairs.size(), 1);
  std::vector<Point> positions;
  std::vector<Rotation> rotations;
  for (const Eigen::VectorXd& offset : stencil(shifts, shiftPairs))
    positions.push_back(shifted(action.position, offset));
  for (const Eigen::VectorXd& offset : stencil(turns, pairsAmong(turns)))
    rotations.push_back(turned(action.rotation, offset));
  const Rows<double> values = field_->scores(Level::Fine, positions, rotations).cast<double>();

  Quadratic fit{{action.position, action.rotation, values(0, 0)}, best_.gradient, best_.hessian};
  differentiate(values.col(0), shiftPairs, fit.gradient.head(shifts), fit.hessian.topLeftCorner(shifts, shifts));
  differentiate(values.row(0), pairsAmong(turns), fit.gradient.tail(turns),
                fit.hessian.bottomRightCorner(turns, turns));
  for (int turn = 0; turn < turns; ++turn) {
    const Eigen::VectorXd slope = (values.col(ahead(turn)) - values.col(behind(turn))) / 2;
    for (int shift = 0; shift < shifts; ++shift) {
      fit.hessian(shifts + turn, shift) = (slope[ahead(shift)] - slope[behind(shift)]) / 2;
    }
  }
  return fit;
}

void Ascent::climb(int steps) {
  const int shifts = countOf(shiftAxes_);
  const Eigen::AlignedBox3d bounds = lattice_.bounds();
  for (int taken = 0; taken < steps && !converged_; ++taken) {
    const Eigen::VectorXd step = dampedNewtonStep(best_.gradient, best_.hessian, trustRadius_);
    // Written so that a NaN stops the climb too.
    converged_ = !(step.norm() >= kConvergedProbes);
    if (converged_) return;
    const Point position = shifted(action().position, step.head(shifts)).cwiseMax(bounds.min()).cwiseMin(bounds.max());
    Quadratic trial = fitAt({position, turned(action().rotation, step.tail(step.size() - shifts))});
    if (trial.action.score > action().score) {
      best_ = std::move(trial);
      trustRadius_ = std::max(trustRadius_, 1.5 * step.norm());
    } else {
      trustRadius_ = step.norm() / 3;
    }
  }
}

}  // namespace fourtran
