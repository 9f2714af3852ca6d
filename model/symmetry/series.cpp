#include "model/symmetry/series.h"

#include "model/base/statistics.h"

namespace fourtran {

double Series::quantileOf(const std::function<double(const Outcome&)>& measure, double fraction) const {
  // Finite, so that interpolating towards it gives no NaN.
  constexpr double kUnbounded = 1e30;
  const bool any = judged() > 0;
  std::vector<double> values;
  for (const Trial& trial : trials) {
    const double value = measure(trial.outcome);
    if (!std::isnan(value) && (!any || trial.outcome.counts())) values.push_back(std::min(value, kUnbounded));
  }
  const double value = quantile(std::move(values), fraction);
  return value > 1e20 ? INFINITY : value;
}

double Series::fieldError(double fraction) const {
  return quantileOf([](const Outcome& outcome) { return outcome.fieldError(); }, fraction);
}

PoseGap Series::gap(double fraction, PoseGap ActionGap::* measure) const {
  return {quantileOf([&](const Outcome& outcome) { return outcome.gap(measure).metres; }, fraction),
          quantileOf([&](const Outcome& outcome) { return outcome.gap(measure).radians; }, fraction)};
}

std::vector<double> Series::errorByDegree(Phase phase, double fraction) const {
  std::vector<double> errors;
  while (true) {
    const double error = quantileOf(
        [&](const Outcome& outcome) -> double {
          const std::optional<FieldDifference>& field = outcome.fields.at(static_cast<int>(phase));
          return field && errors.size() < field->byDegree.size() ? field->byDegree[errors.size()] : NAN;
        },
        fraction);
    if (std::isnan(error)) return errors;
    errors.push_back(error);
  }
}

int Series::count(Footing footing) const {
  return static_cast<int>(
      std::ranges::count(trials, footing, [](const Trial& trial) { return trial.outcome.footing(); }));
}

int Series::jumps() const {
  return static_cast<int>(std::ranges::count_if(trials, [](const Trial& trial) { return trial.outcome.jumped(); }));
}

double Series::excessOf(const Outcome& outcome) const {
  const double field = outcome.onLattice && !ofShifts
                           ? outcome.fieldError(&FieldDifference::everywhere) / tolerances.lattice
                           : outcome.fieldError() / tolerances.field;
  // A broken field says more than an action, which it sends anywhere.
  return field > 1 ? 1e3 + field : std::fmax(field, std::min(1e3, outcome.gap().over(tolerances.tail)));
}

const Trial* Series::worst() const {
  const auto found = std::ranges::max_element(
      trials, {}, [&](const Trial& trial) { return trial.outcome.counts() ? excessOf(trial.outcome) : -1; });
  return found != trials.end() && found->outcome.counts() ? &*found : nullptr;
}

double degreesOf(const Rotation& rotation) {
  return degrees(radiansBetween(Rotation::Identity(), rotation));
}

}  // namespace fourtran
