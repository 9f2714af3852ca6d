#include "model/field/heat.h"

#include <algorithm>
#include <cmath>

#include "model/base/error.h"
#include "model/base/statistics.h"

namespace fourtran {
namespace {

/// Cells this far below the best hold too little probability for their quadrature error to show.
constexpr float kNegligibleNats = 12;
/// A sum in which no rotation has more than this share has resolved its peaks.
constexpr double kResolvedShare = 0.02;
constexpr int kLeaders = 4096;
/// Cells are summed this many at a time, which bounds the memory used and the wait for Cancel.
constexpr int kBlockCells = 65'536;

void normalise(std::vector<float>& logMass) {
  auto values = Eigen::ArrayXf::Map(logMass.data(), std::ssize(logMass));
  values -= values.maxCoeff();
  values -= static_cast<float>(std::log(values.exp().cast<double>().sum()));
}

}  // namespace

Heat computeHeat(const ActionField& field, const std::stop_token& stop) {
  std::optional<Heat> own = field.ownHeat();
  return own ? std::move(*own) : computeHeat(field, Level::Coarse, field.heatSide(), stop);
}

Heat computeHeat(const ActionField& field, Level level, int side, const std::stop_token& stop) {
  Heat heat{.lattice = field.lattice(level)};
  heat.logProbability.assign(heat.lattice.cellCount(), 0);
  const std::vector<int> cells = field.support(level);
  std::vector<float> bestScores(cells.size());
  std::vector<const Rotation*> bestRotations(cells.size());

  const auto sumAt = [&](std::span<const int> chosen, int gridSide) {
    const std::vector<Rotation>& rotations = field.grid(gridSide).rotations();
    while (!chosen.empty()) {
      throwIfStopped(stop);
      const auto block = chosen.first(std::min(countOf(chosen), kBlockCells));
      const auto summaries = field.summarise(level, heat.lattice.centresOf(gather(cells, block)), gridSide);
      for (int index = 0; index < countOf(block); ++index) {
        heat.logProbability[cells[block[index]]] = summaries[index].logMarginal;
        bestScores[block[index]] = summaries[index].bestScore;
        bestRotations[block[index]] = &rotations[summaries[index].bestRotation];
      }
      chosen = chosen.subspan(block.size());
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
    heat.leaders.push_back(
        {heat.lattice.centreOf(heat.lattice.cellOf(cells[index])), *bestRotations[index], bestScores[index]});
  }
  return heat;
}

std::vector<Action> bestOnGrid(const ActionField& field, Points positions, int side, int count) {
  const std::vector<RotationSummary> summaries = field.summarise(Level::Fine, positions, side);
  std::vector<float> scores(summaries.size());
  std::ranges::transform(summaries, scores.begin(), &RotationSummary::bestScore);
  std::vector<Action> best;
  for (const int index : largest(scores, count)) {
    best.push_back({positions[index], field.grid(side).rotations()[summaries[index].bestRotation], scores[index]});
  }
  return best;
}

}  // namespace fourtran
