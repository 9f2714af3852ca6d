#include "model/policy/decision.h"

#include <format>

#include "model/base/error.h"
#include "model/base/statistics.h"
#include "model/field/search.h"

namespace fourtran {
namespace {

/// `stopwatch` has run since the field was asked for.
Choice choose(std::shared_ptr<const ActionField> field, const Stopwatch& stopwatch, const std::stop_token& stop) {
  const double making = stopwatch.milliseconds();
  throwIfStopped(stop);
  Heat heat = computeHeat(*field, stop);
  throwIfStopped(stop);
  std::vector<Action> peaks = search(*field, heat);
  if (peaks.empty()) throw NoAction("the policy's field is zero everywhere, so it has no action");
  if (isImpossible(peaks.front().score)) throw NoAction("the policy rules out every action");
  std::vector<int> likeliest = largest(heat.logProbability, 2048);
  return {std::move(field),     std::move(heat), std::move(peaks),
          std::move(likeliest), making,          stopwatch.milliseconds() - making};
}

/// Leaves out the best peaks as long as the percept avoids them, if one is left that is about as likely.
void passOverAvoided(Choice& pick, const Percept& percept) {
  constexpr double kAboutAsLikelyNats = 6;
  const auto taken = std::ranges::find_if_not(
      pick.peaks, [&](const Action& peak) { return percept.avoids(pick.field->gripperPose(peak)); });
  if (taken != pick.peaks.end() && taken->score > pick.best().score - kAboutAsLikelyNats)
    pick.peaks.erase(pick.peaks.begin(), taken);
}

std::optional<Choice> choosePlace(const Percept& percept, const Pose& pick, const std::stop_token& stop) {
  const Stopwatch stopwatch;
  auto field = percept.placeField(pick);
  return field ? std::optional(choose(std::move(field), stopwatch, stop)) : std::nullopt;
}

}  // namespace

std::string Decision::whyNoPlace() const {
  return pick.chosen && !percept->placesAfterAnyPick() ? "a file cannot place after another pick"
                                                       : percept->whyNoPlace();
}

std::string Decision::notFiniteNote() const {
  for (const Phase phase : {Phase::Pick, Phase::Place}) {
    const Choice* made = choice(phase);
    if (made == nullptr || made->heat.notFinite.empty()) continue;
    const Heat& heat = made->heat;
    const ArrayLayout layout = made->field->layout();
    Eigen::AlignedBox3i span;
    for (const int cell : heat.notFinite) {
      span.extend(layout.indexOf(layout.lattice.nearestCell(heat.lattice.centreOf(heat.lattice.cellOf(cell)))));
    }
    const auto text = [](const Cell& index) { return std::format("({}, {}, {})", index.x(), index.y(), index.z()); };
    return std::format("The {} field holds NaN or infinity at {}. The rest is normalised without {}.", nameOf(phase),
                       heat.notFinite.size() == 1 ? "voxel " + text(span.min())
                                                  : std::format("{} voxels, from {} to {}", heat.notFinite.size(),
                                                                text(span.min()), text(span.max())),
                       heat.notFinite.size() == 1 ? "it" : "them");
  }
  return {};
}

Decision decide(const Policy& policy, const Observation& observation, const std::stop_token& stop) {
  const Stopwatch stopwatch;
  Decision decision = decide(policy.perceive(observation, stop), stop);
  // An outside policy has run its pick network by the time that it gives a percept.
  const double perceiving = stopwatch.milliseconds() - decision.milliseconds;
  if (!decision.percept->inputMilliseconds()) decision.pick.fieldMilliseconds += perceiving;
  decision.milliseconds += perceiving;
  return decision;
}

Decision decide(std::shared_ptr<const Percept> percept, const std::stop_token& stop) {
  const Stopwatch stopwatch;
  Decision decision{.percept = std::move(percept)};
  decision.pick = choose(decision.percept->pickField(), stopwatch, stop);
  passOverAvoided(decision.pick, *decision.percept);
  decision.place = choosePlace(*decision.percept, decision.pick.gripper(), stop);
  decision.milliseconds = stopwatch.milliseconds();
  return decision;
}

Decision withPick(Decision decision, const Pose& pick, const std::stop_token& stop) {
  decision.pick.chosen = pick;
  decision.place = decision.percept->placesAfterAnyPick() ? choosePlace(*decision.percept, pick, stop) : std::nullopt;
  return decision;
}

}  // namespace fourtran
