#include "model/field/sharp_cells.h"

#include "model/base/error.h"
#include "model/base/parallel.h"
#include "model/base/statistics.h"
#include "model/field/rotation_function.h"
#include "model/field/search.h"

namespace fourtran {
namespace {

bool hasSharpCells(const Heat& heat, const ActionField& field, Level level, int side) {
  // Step times √curvature, beyond which a grid's sum is off by more than about 1%.
  constexpr double kSharp = 3;
  if (!field.continuous() || heat.leaders.empty()) return false;
  std::vector<Point> centres{heat.leaders.front().position};
  for (const Action& suspect : heat.suspects | std::views::take(field.resolvesPosition() ? 1 : 128))
    centres.push_back(suspect.position);
  return std::ranges::any_of(RotationFunction::at(field, level, centres), [&](const RotationFunction& function) {
    return radians(60.0 / side) * std::sqrt(function.curvature()) > kSharp;
  });
}

/// log ∫ exp f dR at each position. A fine grid's separated sums are a thousand times quicker than cells that split,
/// which are left for peaks that no grid of a bearable size resolves.
std::vector<double> logTotalsAt(const ActionField& field, Level level, Points positions, const std::stop_token& stop) {
  const std::vector<RotationFunction> functions = RotationFunction::at(field, level, positions);
  std::vector<double> totals(positions.size());
  std::map<int, std::vector<int>> bySide;
  for (const auto& [index, function] : std::views::enumerate(functions)) {
    // A grid of half the step resolves four times the curvature, as if that were warmed fourfold.
    const int side = field.group().isPlanar() ? 0 : function.fitsGrid(4) ? 16 : function.fitsGrid(9) ? 24 : 0;
    bySide[side].push_back(static_cast<int>(index));
  }
  for (const auto& [side, indices] : bySide) {
    if (side == 0) {
      parallelChunks(countOf(indices), 1, [&](int slot, int) {
        throwIfStopped(stop);
        totals[indices[slot]] = functions[indices[slot]].converged().logTotal;
      });
      continue;
    }
    const auto summaries = field.summarise(level, gather(std::vector(std::from_range, positions), indices), side);
    for (const auto& [index, summary] : std::views::zip(indices, summaries)) totals[index] = summary.logMarginal;
  }
  return totals;
}

}  // namespace

void resolveSharpCells(Heat& heat, const ActionField& field, Level level, int side, const std::stop_token& stop) {
  constexpr int kMostResolved = 24;
  constexpr double kRelevantNats = 10;
  if (!hasSharpCells(heat, field, level, side)) return;

  std::vector<Action> peaks(heat.leaders.begin(), heat.leaders.begin() + std::min(64, countOf(heat.leaders)));
  peaks.insert(peaks.end(), heat.suspects.begin(), heat.suspects.end());
  const PoseGap sameCell{heat.lattice.spacing / 2, 2 * kPi};
  peaks = distinctActions(peaks, sameCell, countOf(peaks));
  const std::vector<RotationFunction> functions = RotationFunction::at(field, level, positionsOf(peaks));
  // A broad cell may hold more than a narrow one that is higher, so they are ranked by their likely sums.
  std::vector<double> guesses(peaks.size());
  parallelChunks(countOf(peaks), 1, [&](int index, int) {
    const RotationFunction& function = functions[index];
    const Rotation top = function.peakNear(field.gripperPose(peaks[index]).linear());
    peaks[index].rotation = top * field.gripperOffset().linear().transpose();
    peaks[index].score = function.scores({&top, 1})[0];
    guesses[index] = peaks[index].score - std::log1p(std::pow(function.curvature(), 1.5));
  });
  std::vector<int> likeliest = largest(guesses, kMostResolved + 1);
  const double most = guesses[likeliest.front()];
  heat.estimated = countOf(likeliest) > kMostResolved && guesses[likeliest.back()] > most - kRelevantNats / 2;
  std::erase_if(likeliest, [&](int index) { return guesses[index] < most - kRelevantNats; });
  likeliest.resize(std::min(countOf(likeliest), kMostResolved));
  const std::vector<Point> centres = positionsOf(gather(peaks, likeliest));
  for (const auto& [centre, total] : std::views::zip(centres, logTotalsAt(field, level, centres, stop))) {
    const int cell = heat.cellAt(centre);
    heat.logProbability[cell] = static_cast<float>(total - heat.logTotal);
    if (heat.isDrafted(cell)) heat.drafted[cell] = false;
  }
  heat.normalise();

  std::erase_if(heat.leaders, [&](const Action& leader) {
    return std::ranges::count(peaks, leader.position, &Action::position) > 0;
  });
  heat.leaders.insert(heat.leaders.end(), peaks.begin(), peaks.end());
  std::ranges::stable_sort(heat.leaders, std::greater(), &Action::score);
}

}  // namespace fourtran
