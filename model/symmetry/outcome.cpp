#include "model/symmetry/outcome.h"

namespace fourtran {

Footing Outcome::footing() const {
  if (shareLost > 0.01) return Footing::LeftGrid;
  if (viewChanged) return Footing::Cameras;
  if (contextMetres) return Footing::Context;
  return onLattice ? Footing::Lattice : Footing::Resampled;
}

double Outcome::fieldError(double FieldDifference::* measure) const {
  double worst = problem.empty() ? NAN : INFINITY;
  for (const std::optional<FieldDifference>& field : fields) {
    if (field) worst = std::fmax(worst, (*field).*measure);
  }
  return worst;
}

PoseGap Outcome::gap(PoseGap ActionGap::* measure) const {
  return motion ? (pick.*measure).atLeast((*motion).*measure) : pick.*measure;
}

const char* nameOf(Footing footing) {
  return std::array{"lattice", "resampled", "left the grid", "context", "camera view"}.at(static_cast<int>(footing));
}

}  // namespace fourtran
