#include "model/field/heat.h"

#include <algorithm>
#include <cmath>

#include "model/base/error.h"
#include "model/base/statistics.h"
#include "model/field/sharp_cells.h"

namespace fourtran {
namespace {

/// Cells this far below the best hold too little probability for their quadrature error to show.
constexpr float kNegligibleNats = 12;
/// A sum in which no rotation has more than this share has resolved its peaks.
constexpr double kResolvedShare = 0.02;
constexpr int kLeaders = 4096;
constexpr int kSuspects = 64;
/// Cells are summed this many at a time, which bounds the memory used and the wait for Cancel.
constexpr int kBlockCells = 16'384;

struct Leader {
  int cell;
  float score;
  const Rotation* rotation;
  /// Above the score by half of its height over the mean, which is what a grid may miss of a band-limited peak.
  float hope;
};

}  // namespace

Heat computeHeat(const ActionField& field, const std::stop_token& stop) {
  std::optional<Heat> own = field.ownHeat();
  // Turns in the plane are so few that one fine sum costs less than working the coefficients out twice. Their grid is
  // three times as close as its side says.
  const bool planar = field.group().isPlanar();
  const int side = (planar ? 4 : 1) * field.heatSide();
  Heat heat = own ? std::move(*own) : computeHeat(field, Level::Coarse, side, stop);
  resolveSharpCells(heat, field, Level::Coarse, own ? 4 : (planar ? 3 : 2) * side, stop);
  return heat;
}

Heat computeHeat(const ActionField& field, Level level, int side, const std::stop_token& stop) {
  Heat heat{.lattice = field.lattice(level)};
  heat.logProbability.assign(heat.lattice.cellCount(), 0);
  std::vector<int> cells = field.support(level);
  std::vector<bool> resolved(heat.logProbability.size());
  // Kept as the sum goes along, since a field may have millions of cells.
  std::vector<Leader> leaders;
  std::vector<Leader> suspects;

  const auto sumCells = [&](int gridSide) {
    const RotationGrid& grid = field.grid(gridSide);
    const double resolvedNats = std::log(kResolvedShare * grid.size());
    for (std::span<const int> left = cells; !left.empty();) {
      throwIfStopped(stop);
      const auto block = left.first(std::min(countOf(left), kBlockCells));
      const auto summaries = field.summarise(level, heat.lattice.centresOf(block), gridSide);
      for (int index = 0; index < countOf(block); ++index) {
        const RotationSummary& summary = summaries[index];
        if (!std::isfinite(summary.logMarginal)) {
          heat.logProbability[heat.notFinite.emplace_back(block[index])] = kImpossible;
          continue;
        }
        heat.logProbability[block[index]] = summary.logMarginal;
        resolved[block[index]] = summary.bestScore - summary.logMarginal < resolvedNats;
        leaders.push_back({block[index], summary.bestScore, &grid.rotations()[summary.bestRotation],
                           1.5F * summary.bestScore - 0.5F * summary.meanScore});
        if (gridSide == side && field.continuous()) suspects.push_back(leaders.back());
      }
      suspects = gather(suspects, largest(suspects | std::views::transform(&Leader::hope), kSuspects));
      leaders = gather(leaders, largest(leaders | std::views::transform(&Leader::score), kLeaders));
      left = left.subspan(block.size());
    }
  };

  sumCells(side);
  if (!cells.empty() && leaders.empty()) throw InputError("the field holds NaN or infinity at every voxel");
  if (field.continuous() && !field.group().isPlanar()) {
    const float top = std::ranges::max(heat.logProbability);
    const auto stands = [&](int cell) { return resolved[cell] || heat.logProbability[cell] < top - kNegligibleNats; };
    std::erase_if(cells, stands);
    std::erase_if(leaders, [&](const Leader& leader) { return !stands(leader.cell); });
    sumCells(2 * side);
  }
  std::ranges::sort(heat.notFinite);
  heat.normalise();

  const auto actionOf = [&](const Leader& leader) {
    return Action{heat.lattice.centreOf(heat.lattice.cellOf(leader.cell)), *leader.rotation, leader.score};
  };
  std::ranges::transform(leaders, std::back_inserter(heat.leaders), actionOf);
  std::ranges::transform(suspects, std::back_inserter(heat.suspects), actionOf);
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
