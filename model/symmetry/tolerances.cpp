#include "model/symmetry/tolerances.h"

#include "model/base/random.h"
#include "model/base/statistics.h"
#include "model/field/fourier_field.h"
#include "model/field/pose_field.h"

namespace fourtran {
namespace {

/// A network that passes on fine detail can show more of the input's error than the input does.
constexpr double kResamplingGain = 1.5;
/// A field of zeros is off by 1.
constexpr double kLoosestField = 0.9;

/// The diagonal of one cell of its voxels, and of its bins or of what its band limit resolves.
PoseGap resolutionOf(const ActionField& field, const RotationGroup& group) {
  if (isBarePoses(field)) return {};
  const double metres = std::sqrt(group.shiftAxes().size()) * field.lattice(Level::Fine).spacing;
  if (const auto* fourier = dynamic_cast<const FourierField*>(&field))
    return {metres, kPi / (2 * fourier->degree(Level::Fine) + 1)};
  const double axes = countOf(group.turnAxes());
  return {metres, std::sqrt(axes) * std::pow(group.volume() / field.grid(1).size(), 1 / axes)};
}

double usualResamplingError(const Part& part, const Lattice& lattice, const Point& pivot, const RotationGroup& group) {
  // Roomy, so that nothing is lost at a face.
  const Lattice around{lattice.centre, lattice.size + Cell::Constant(2 * lattice.size.maxCoeff()), lattice.spacing};
  Random random(0);
  std::vector<double> errors(3);
  for (double& error : errors)
    error = part.resamplingError(lattice, turnAbout(pivot, group.randomRotation(random)), around);
  return median(errors);
}

}  // namespace

bool isBarePoses(const ActionField& field) {
  return dynamic_cast<const PoseField*>(&field) != nullptr;
}

Tolerances Tolerances::of(const Policy& policy, const Decision& decision, const Part& picked) {
  const ActionField& field = *decision.pick.field;
  const Lattice lattice = field.lattice(Level::Fine);
  const PoseGap resolution = policy.actionResolution().value_or(resolutionOf(field, policy.symmetry()));
  Tolerances tolerances;
  tolerances.lattice = latticeFor(decision.percept->arithmetic().type);
  tolerances.median = tolerances.median.atLeast(resolution);
  tolerances.tail = tolerances.tail.atLeast({2 * resolution.metres, 2 * resolution.radians});
  if (resolution.metres >= lattice.spacing / 2) {
    const double input = usualResamplingError(picked, lattice, decision.pick.position(), policy.symmetry());
    tolerances.field = std::clamp(kResamplingGain * input, tolerances.field, kLoosestField);
  }
  return tolerances;
}

Tolerances ChosenTolerances::over(Tolerances own) const {
  const auto gapOf = [](const std::array<double, 2>& given) { return PoseGap{given[0] / 1000, radians(given[1])}; };
  return {lattice.value_or(own.lattice), field.value_or(own.field), median ? gapOf(*median) : own.median,
          tail ? gapOf(*tail) : own.tail};
}

}  // namespace fourtran
