#include "model/tasks/evaluation.h"

#include <numeric>

#include "model/base/error.h"
#include "model/base/statistics.h"
#include "model/field/search.h"

namespace fourtran {
namespace {

PoseGap medianOf(std::span<const Rollout> rollouts, PoseGap Verdict::* part) {
  std::vector<double> distances;
  std::vector<double> angles;
  for (const Rollout& rollout : rollouts) {
    for (const Verdict& verdict : rollout.verdicts | std::views::filter(&Verdict::acted)) {
      distances.push_back((verdict.*part).metres);
      angles.push_back((verdict.*part).radians);
    }
  }
  return {median(distances), median(angles)};
}

Pose unrefinedGripper(const ActionField& field, const Heat& heat) {
  const Lattice voxels = field.lattice(Level::Fine);
  const Lattice block{.size = Cell::Constant(2), .spacing = voxels.spacing};
  std::vector<Point> centres;
  for (const Action& leader : std::span(heat.leaders).first(std::min(64, countOf(heat.leaders)))) {
    for (int cell = 0; cell < block.cellCount(); ++cell) {
      centres.push_back(voxels.centreOf(voxels.nearestCell(leader.position + block.centreOf(block.cellOf(cell)))));
    }
  }
  return field.gripperPose(bestOnGrid(field, centres, 8, 1).front());
}

}  // namespace

PickAndPlace posesOf(const Decision& decision) {
  const Pose pick = decision.pick.gripper();
  return {pick, decision.motion() * pick};
}

PickAndPlace unrefinedPosesOf(const Decision& decision) {
  const Pose pick = unrefinedGripper(*decision.pick.field, decision.pick.heat);
  const std::optional<Choice> place = withPick(decision, pick).place;
  return {pick, place ? unrefinedGripper(*place->field, place->heat) : pick};
}

int Rollout::tellingStep() const {
  return static_cast<int>(std::find_if_not(verdicts.begin(), verdicts.end() - 1, std::mem_fn(&Verdict::success)) -
                          verdicts.begin());
}

Rollout rollOut(const Task& task, Scene scene, std::uint64_t id, const Actor& actor) {
  Episode episode(task, std::move(scene));
  Rollout rollout{.id = id, .trials = task.scoresPieces ? task.steps : 1};
  bool failed = false;
  for (int step = 0; step < task.steps && (!failed || task.scoresPieces); ++step) {
    const Scene before = episode.scene();
    std::optional<PickAndPlace> action;
    try {
      action = actor(episode);
      rollout.verdicts.push_back(episode.act(*action));
    } catch (const NoAction& error) {
      rollout.verdicts.push_back({.failure = error.what(), .acted = false});
    }
    if (std::exchange(failed, failed || !rollout.verdicts.back().success())) continue;
    rollout.scene = before;
    rollout.action = action;
  }
  const std::vector<PoseGap> gaps = episode.placedGaps();
  if (task.scoresPieces) {
    rollout.successes = gaps;
  } else if (!failed) {
    rollout.successes = {std::accumulate(gaps.begin(), gaps.end(), PoseGap(), std::mem_fn(&PoseGap::atLeast))};
  }
  return rollout;
}

Rollout rollOut(const Task& task, Scene scene, std::uint64_t id, const Policy& policy, const std::stop_token& stop) {
  return rollOut(task, std::move(scene), id, [&](const Episode& episode) {
    return posesOf(decide(policy, observeFor(policy, episode.scene()), stop));
  });
}

Score Score::of(std::span<const Rollout> rollouts) {
  Score score{.episodes = countOf(rollouts),
              .pickError = medianOf(rollouts, &Verdict::pick),
              .placeError = medianOf(rollouts, &Verdict::place)};
  if (rollouts.empty()) return score;
  for (const Rollout& rollout : rollouts) {
    score.trials += rollout.trials;
    score.successes += countOf(rollout.successes);
    score.failedEpisodes += static_cast<int>(!rollout.success());
    for (const PoseGap& gap : rollout.successes) score.closeSuccesses += static_cast<int>(gap.within(kCloseTolerance));
  }
  constexpr double kZ = 1.959963984540054;
  const double prior = kZ * kZ / score.trials;
  const double middle = (score.rate() + prior / 2) / (1 + prior);
  const double half = std::sqrt(prior * (score.rate() * (1 - score.rate()) + prior / 4)) / (1 + prior);
  // At either end, rounding would leave the rate itself outside.
  score.interval = {std::clamp(middle - half, 0.0, score.rate()), std::clamp(middle + half, score.rate(), 1.0)};
  return score;
}

bool searchMissed(const Decision& decision) {
  const auto missed = [](const Choice& choice) {
    return searchExhaustively(*choice.field).front().score > choice.best().score + 0.05;
  };
  return missed(decision.pick) || (decision.place && missed(*decision.place));
}

}  // namespace fourtran
