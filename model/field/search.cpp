#include "model/field/search.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "model/base/parallel.h"
#include "model/field/ascent.h"

namespace fourtran {
namespace {

/// After `steps` more steps of every climb, only the best `survivors` go on.
struct Round {
  int steps;
  int survivors;
};

std::vector<Action> climbFrom(const ActionField& field, const std::vector<Action>& starts,
                              std::initializer_list<Round> rounds) {
  if (!field.continuous()) return starts;
  std::vector<std::optional<Ascent>> climbs(starts.size());
  std::vector<Action> reached = starts;
  std::vector<int> running(starts.size());
  std::iota(running.begin(), running.end(), 0);
  for (const Round& round : rounds) {
    parallelChunks(countOf(running), 1, [&](int slot, int) {
      const int index = running[slot];
      Ascent& climb = climbs[index] ? *climbs[index] : climbs[index].emplace(field, starts[index]);
      climb.climb(round.steps);
      reached[index] = climb.action();
    });
    std::ranges::stable_sort(running, std::greater(), [&](int index) { return reached[index].score; });
    // The best may all be climbing one peak, so the best that is somewhere else goes on too.
    const auto isElsewhere = [&](int index) {
      const double metres = (reached[index].position - reached[running.front()].position).norm();
      return metres > 3 * field.lattice(Level::Fine).spacing;
    };
    const int elsewhere = static_cast<int>(std::ranges::find_if(running, isElsewhere) - running.begin());
    const bool spared = elsewhere >= round.survivors && elsewhere < countOf(running);
    if (spared) running[round.survivors] = running[elsewhere];
    running.resize(std::min(countOf(running), round.survivors + static_cast<int>(spared)));
  }
  const PoseGap samePeak{field.lattice(Level::Fine).spacing, radians(10)};
  return distinctActions(gather(reached, running), samePeak, countOf(running));
}

}  // namespace

std::vector<Point> positionsOf(const std::vector<Action>& actions) {
  std::vector<Point> positions(actions.size());
  std::ranges::transform(actions, positions.begin(), &Action::position);
  return positions;
}

std::vector<Action> distinctActions(std::span<const Action> ranked, const PoseGap& separation, int count) {
  std::vector<Action> taken;
  for (const Action& action : ranked) {
    if (countOf(taken) == count) break;
    const auto isNear = [&](const Action& other) {
      return (other.position - action.position).norm() <= separation.metres &&
             radiansBetween(other.rotation, action.rotation) <= separation.radians;
    };
    if (std::ranges::none_of(taken, isNear)) taken.push_back(action);
  }
  return taken;
}

std::vector<Action> climbToPeaks(const ActionField& field, const std::vector<Action>& starts) {
  return climbFrom(field, starts, {{.steps = 40, .survivors = countOf(starts)}});
}

std::vector<Action> search(const ActionField& field, const Heat& heat) {
  if (field.continuous() && !field.resolvesPosition()) {
    // A climb stays in its voxel, so finer grids must first find the best voxels.
    const std::vector<Action> shortlist = bestOnGrid(field, positionsOf(heat.leaders), 4, 128);
    std::vector<Action> starts = bestOnGrid(field, positionsOf(shortlist), 8, 16);
    // The heat may have climbed a peak that is too narrow for any of those grids.
    if (!heat.leaders.empty()) starts.push_back(heat.leaders.front());
    return climbFrom(field, starts, {{.steps = 20, .survivors = 16}});
  }
  // Other objects first, then other places: the turns of a round object at one wrong place would use up every start.
  std::vector<Action> ranked = distinctActions(heat.leaders, {8 * heat.lattice.spacing, kPi}, 3);
  std::ranges::copy(distinctActions(heat.leaders, {1.5 * heat.lattice.spacing, kPi}, 8), std::back_inserter(ranked));
  ranked.insert(ranked.end(), heat.leaders.begin(), heat.leaders.end());
  const auto starts = distinctActions(ranked, {1.4 * heat.lattice.spacing, radians(35)}, 18);
  return climbFrom(field, starts, {{.steps = 3, .survivors = 6}, {.steps = 20, .survivors = 6}});
}

std::vector<Action> searchExhaustively(const ActionField& field) {
  // Every bin has been looked at already.
  if (!field.continuous()) return search(field, computeHeat(field));
  const Heat heat = computeHeat(field, Level::Fine, 4);
  const auto starts = distinctActions(heat.leaders, {1.8 * heat.lattice.spacing, radians(20)}, 200);
  return climbToPeaks(field, starts);
}

}  // namespace fourtran
