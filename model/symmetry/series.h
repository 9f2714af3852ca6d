#pragma once

#include <functional>
#include "model/symmetry/outcome.h"
#include "model/symmetry/tolerances.h"

namespace fourtran {

/// Told how many runs of the policy are done, and of how many.
using Progress = std::function<void(int done, int total)>;

struct Trial {
  /// The pose that it was run in.
  Scene scene;
  Outcome outcome;
  /// Where it lies in its series. Only a grid has the second.
  std::array<double, 2> at{};
};

/// Runs of a policy on moved copies of one input.
struct Series {
  std::string title;
  /// What the trials' places measure. The second is empty unless they form a grid.
  std::array<std::string, 2> axes;
  Scene reference;
  Tolerances tolerances;
  /// Of the input, to keep it inside the grid.
  double shareExcluded = 0;
  std::vector<Trial> trials;
  /// Shifts by whole voxels are not held to the lattice's tolerance, which any stride would miss.
  bool ofShifts = false;

  /// The value with `fraction` of the trials below it. Those for which `measure` is NaN are left out, and so are those
  /// that are set aside, unless all are.
  double quantileOf(const std::function<double(const Outcome&)>& measure, double fraction) const;
  double fieldError(double fraction) const;
  PoseGap gap(double fraction, PoseGap ActionGap::* measure = &ActionGap::fair) const;
  /// Empty for a field without coefficients.
  std::vector<double> errorByDegree(Phase phase, double fraction) const;
  int count(Footing footing) const;
  int judged() const { return count(Footing::Lattice) + count(Footing::Resampled); }
  int jumps() const;
  /// How many tolerances a trial is off by, in its field or its action.
  double excessOf(const Outcome& outcome) const;
  /// Of those that are judged; null if none is.
  const Trial* worst() const;
};

double degreesOf(const Rotation& rotation);

}  // namespace fourtran
