#include "model/field/heat.h"

#include <algorithm>
#include <cmath>

#include "model/base/statistics.h"

namespace fourtran {
namespace {

/// Cells this far below the best hold too little probability for their quadrature error to show.
constexpr float kNegligibleNats = 12;
/// A sum in which no rotation has more than this share has resolved its peaks.
constexpr double kResolvedShare = 0.02;
constexpr int kLeaders = 4096;

void normalise(std::vector<float>& logMass) {
  auto values = Eigen::ArrayXf::Map(logMass.data(), std::ssize(logMass));
  values -= values.maxCoeff();
  values -= static_cast<float>(std::log(values.exp().cast<double>().sum()));
}

}  // namespace

double Heat::probabilityAt(const Point& position) const {
  return std::exp(static_cast<double>(logProbability[lattice.indexOf(lattice.nearestCell(position))]));
}

Heat computeHeat(const ActionField& field, Level level, int side) {
  Heat heat{.lattice = field.lattice(level)};
  heat.logProbability.assign(heat.lattice.cellCount(), 0);
  const std::vector<int> cells = field.support(level);
  const std::vector<Point> centres = heat.lattice.centresOf(cells);
  std::vector<float> bestScores(cells.size());
  std::vector<const Rotation*> bestRotations(cells.size());

  const auto sumAt = [&](const std::vector<int>& chosen, int gridSide) {
    const std::vector<RotationSummary> summaries = field.summarise(level, gather(centres, chosen), gridSide);
    const std::vector<Rotation>& rotations = field.grid(gridSide).rotations();
    for (int index = 0; index < countOf(chosen); ++index) {
      heat.logProbability[cells[chosen[index]]] = summaries[index].logMarginal;
      bestScores[chosen[index]] = summaries[index].bestScore;
      bestRotations[chosen[index]] = &rotations[summaries[index].bestRotation];
    }
  };
  std::vector<int> chosen(cells.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  sumAt(chosen, side);
  if (field.continuous()) {
    const float top = std::ranges::max(heat.logProbability);
    const double resolvedNats = std::log(kResolvedShare * field.grid(side).size());
    std::erase_if(chosen, [&](int index) {
      const float logMarginal = heat.logProbability[cells[index]];
      return logMarginal < top - kNegligibleNats || bestScores[index] - logMarginal < resolvedNats;
    });
    sumAt(chosen, 2 * side);
  }

  normalise(heat.logProbability);
  for (const int index : largest(bestScores, kLeaders)) {
    heat.leaders.push_back({centres[index], *bestRotations[index], bestScores[index]});
  }
  return heat;
}

}  // namespace fourtran
