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
  parallelChunks(std::min(countOf(likeliest), kMostResolved), 1, [&](int rank, int) {
    throwIfStopped(stop);
    const int index = likeliest[rank];
    heat.logProbability[heat.cellAt(peaks[index].position)] =
        static_cast<float>(functions[index].converged().logTotal - heat.logTotal);
  });
  for (const int index : likeliest | std::views::take(heat.drafted.empty() ? 0 : kMostResolved))
    heat.drafted[heat.cellAt(peaks[index].position)] = false;
  heat.normalise();

  std::erase_if(heat.leaders, [&](const Action& leader) {
    return std::ranges::count(peaks, leader.position, &Action::position) > 0;
  });
  heat.leaders.insert(heat.leaders.end(), peaks.begin(), peaks.end());
  std::ranges::stable_sort(heat.leaders, std::greater(), &Action::score);
}

}  // namespace fourtran
