#include "model/inspect/orientation_summary.h"

namespace fourtran {

OrientationSummary OrientationSummary::of(const RotationFunction& function) {
  const RotationDistribution distribution = function.converged();
  OrientationSummary summary{modesOf(distribution), distribution.entropy, distribution.converged};
  if (function.bins() != nullptr) return summary;
  for (Mode& mode : summary.modes) {
    mode.gripper = function.peakNear(mode.gripper);
    mode.density = std::exp(function.scores({&mode.gripper, 1})[0] - distribution.logTotal);
  }
  return summary;
}

}  // namespace fourtran
