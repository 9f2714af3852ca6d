#include "model/tasks/evaluation.h"

#include "model/base/error.h"
#include "model/base/statistics.h"
#include "model/field/search.h"

namespace fourtran {
namespace {

PoseGap medianOf(std::span<const Rollout> rollouts, PoseGap Verdict::* part) {
  std::vector<double> distances;
  std::vector<double> angles;
  for (const Rollout& rollout : rollouts) {
    for (const Verdict& verdict :
         std::span(rollout.verdicts).first(rollout.verdicts.size() - (rollout.action ? 0 : 1))) {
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

Rollout rollOut(const Task& task, Scene scene, std::uint64_t id, const Actor& actor) {
  Episode episode(task, std::move(scene));
  Rollout rollout{id};
  do {
    rollout.scene = episode.scene();
    try {
      rollout.action = actor(episode);
      rollout.verdicts.push_back(episode.act(*rollout.action));
    } catch (const NoAction& error) {
      rollout.action.reset();
      rollout.verdicts.push_back({.failure = error.what()});
    }
  } while (rollout.success() && !episode.finished());
  return rollout;
}

Rollout rollOut(const Task& task, Scene scene, std::uint64_t id, const Policy& policy, const std::stop_token& stop) {
  return rollOut(task, std::move(scene), id,
                 [&](const Episode& episode) { return posesOf(decide(policy, observe(episode.scene()), stop)); });
}

Score Score::of(std::span<const Rollout> rollouts) {
  Score score{.episodes = countOf(rollouts),
              .successes = static_cast<int>(std::ranges::count_if(rollouts, &Rollout::success)),
              .pickError = medianOf(rollouts, &Verdict::pick),
              .placeError = medianOf(rollouts, &Verdict::place)};
  if (rollouts.empty()) return score;
  constexpr double kZ = 1.959963984540054;
  const double prior = kZ * kZ / score.episodes;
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
