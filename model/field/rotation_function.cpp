#include "model/field/rotation_function.h"

#include "model/field/adaptive_quadrature.h"
#include "model/field/ascent.h"
#include "model/field/binned_field.h"
#include "model/field/grid_synthesis.h"
#include "model/field/stored_field.h"

namespace fourtran {
namespace {

/// Step times √curvature, up to which an equal-volume grid sums a peak to within 1%.
constexpr double kResolvedStep = 2.2;

bool resolves(int side, double curvature) {
  return radians(60.0 / side) * std::sqrt(curvature) <= kResolvedStep;
}

/// For a grid that lives elsewhere.
std::shared_ptr<const RotationGrid> borrowed(const RotationGrid& grid) {
  return {std::shared_ptr<void>(), &grid};
}

}  // namespace

Rotation axisFrame(int axis) {
  Rotation frame;
  frame << Point::Unit((axis + 1) % 3), Point::Unit((axis + 2) % 3), Point::Unit(axis);
  return frame;
}

std::vector<RotationFunction> RotationFunction::at(const ActionField& field, Level level, Points positions,
                                                   int bandLimit) {
  std::vector<RotationFunction> functions;
  functions.reserve(positions.size());
  if (const auto* fourier = dynamic_cast<const FourierField*>(&field)) {
    const int count = field.group().coefficientCount(std::min(bandLimit, fourier->degree(level)));
    const Rows<float> rows = fourier->coefficients(level, positions);
    for (const auto& row : rows.rowwise()) {
      const bool finite = (FourierField::kHeadroom * row).allFinite();
      functions.push_back({field, finite ? Eigen::VectorXf(row.head(count)) : Eigen::VectorXf::Constant(count, NAN)});
    }
  } else {
    for (const Point& position : positions) functions.push_back({field, field.scoresOnGrid(level, position, 1)});
  }
  return functions;
}

RotationFunction RotationFunction::at(const ActionField& field, Level level, const Point& position, int bandLimit) {
  return at(field, level, Points(&position, 1), bandLimit).front();
}

RotationFunction::RotationFunction(const ActionField& field, Eigen::VectorXf values)
    : group_(&field.group()),
      bins_(field.continuous() ? nullptr : &field.grid(1)),
      toGripper_(field.gripperOffset().linear()),
      state_(!values.allFinite()               ? State::NotFinite
             : isImpossible(values.maxCoeff()) ? State::RuledOut
                                               : State::Finite) {
  (bins_ != nullptr ? binScores_ : coefficients_) = std::move(values);
  if (bins_ != nullptr || state_ != State::Finite) return;
  Eigen::VectorXf laplacian = coefficients_;
  // The eigenvalue is l(l+1) on SO(3), and l² on the circle.
  for (int l = 0, first = 0; l <= degree(); first = group_->coefficientCount(l++)) {
    laplacian.segment(first, group_->coefficientCount(l) - first) *=
        static_cast<float>(l * (turnsFreely() ? l + 1 : l));
  }
  curvature_ = GridSynthesis::shared(*group_, degree() <= 6 ? 4 : 8, degree()).values(laplacian).cwiseAbs().maxCoeff();
}

Eigen::VectorXf RotationFunction::scores(Rotations grippers) const {
  std::vector<Rotation> own(grippers.begin(), grippers.end());
  for (Rotation& rotation : own) rotation *= toGripper_.transpose();
  if (bins_ == nullptr) return group_->basis(own, degree()) * coefficients_;
  return Eigen::VectorXf::NullaryExpr(countOf(own), [&](Eigen::Index index) {
    // Two bins may be one rotation, as Euler triples are.
    const Rotation& nearest = bins_->rotations()[nearestBin(bins_->rotations(), own[index])];
    float best = kImpossible;
    for (int bin = 0; bin < bins_->size(); ++bin) {
      if (binScores_[bin] > best && (bins_->rotations()[bin] - nearest).squaredNorm() < 1e-9) best = binScores_[bin];
    }
    return best;
  });
}

Rotation RotationFunction::peakNear(const Rotation& gripper) const {
  if (bins_ != nullptr) return gripper;
  const StoredField voxel(*group_, Lattice(), coefficients_.transpose());
  Ascent ascent(voxel, {Point::Zero(), gripper * toGripper_.transpose()});
  ascent.climb(20);
  return ascent.action().rotation * toGripper_;
}

double RotationFunction::legibleTemperature() const {
  constexpr double kLegibleCurvature = 3 / (radians(9) * radians(9));
  // About ten such peaks. Beyond that the floor between them has risen, and would draw as a haze.
  constexpr double kMostVolume = 0.03;
  if (curvature_ <= kLegibleCurvature) return 1;
  const GridSynthesis& synthesis = GridSynthesis::shared(*group_, 8, degree());
  const Eigen::ArrayXf scores = synthesis.values(coefficients_);
  double temperature = 1;
  for (int step = 1; step < 40 && curvature_ / temperature > kLegibleCurvature; ++step) {
    const double next = std::array{1.0, 1.5, 2.0, 3.0, 5.0, 7.0}.at(step % 6) * std::pow(10, std::floor(step / 6.0));
    const auto warmer =
        RotationDistribution::of(borrowed(synthesis.grid()), toGripper_, scores / static_cast<float>(next));
    if (turnsFreely() && warmer.entropy > std::log(kMostVolume)) break;
    temperature = next;
  }
  return temperature;
}

bool RotationFunction::fitsGrid(double temperature) const {
  return resolves(8, curvature_ / temperature);
}

RotationDistribution RotationFunction::sampled(double temperature, int side, int axis, int finest) const {
  if (!turnsFreely()) return converged(temperature);
  while (side <= finest && !resolves(side, curvature_ / temperature)) side *= 2;
  if (side > finest) return converged(temperature);
  const GridSynthesis& synthesis = GridSynthesis::shared(*group_, side, degree());
  // The grid is laid over the gripper's orientations themselves, with the chosen axis in the place of z.
  const Eigen::VectorXd turned = group_->translated(coefficients_.cast<double>() / temperature, Rotation::Identity(),
                                                    toGripper_ * axisFrame(axis));
  return RotationDistribution::of(borrowed(synthesis.grid()), axisFrame(axis).transpose(),
                                  synthesis.values(turned.cast<float>()));
}

RotationDistribution RotationFunction::converged(double temperature) const {
  const auto cooled = static_cast<float>(1 / temperature);
  if (bins_ != nullptr) return RotationDistribution::of(borrowed(*bins_), toGripper_, cooled * binScores_);
  if (turnsFreely()) {
    return integrateAdaptively([&](Rotations grippers) { return Eigen::VectorXf(cooled * scores(grippers)); },
                               curvature_ / temperature);
  }
  // 3,600 turns.
  const GridSynthesis& circle = GridSynthesis::shared(*group_, 200, degree());
  RotationDistribution distribution =
      RotationDistribution::of(borrowed(circle.grid()), toGripper_, cooled * circle.values(coefficients_));
  distribution.cellSide = 180;
  return distribution;
}

}  // namespace fourtran
