#include "model/policy/decision.h"

#include "model/base/error.h"
#include "model/base/statistics.h"
#include "model/field/search.h"

namespace fourtran {
namespace {

Choice choose(std::shared_ptr<const ActionField> field, const std::stop_token& stop) {
  throwIfStopped(stop);
  Heat heat = computeHeat(*field, stop);
  throwIfStopped(stop);
  std::vector<Action> peaks = search(*field, heat);
  if (peaks.empty()) throw InputError("the policy's field is zero everywhere, so it has no action");
  if (isImpossible(peaks.front().score)) throw InputError("the policy rules out every action");
  std::vector<int> likeliest = largest(heat.logProbability, 2048);
  return {std::move(field), std::move(heat), std::move(peaks), std::move(likeliest)};
}

}  // namespace

Decision decide(const Policy& policy, const Observation& observation, const std::stop_token& stop) {
  const Stopwatch stopwatch;
  Decision decision = decide(policy.perceive(observation, stop), stop);
  decision.milliseconds = stopwatch.milliseconds();
  return decision;
}

Decision decide(std::shared_ptr<const Percept> percept, const std::stop_token& stop) {
  const Stopwatch stopwatch;
  Decision decision{.percept = std::move(percept)};
  decision.pick = choose(decision.percept->pickField(), stop);
  if (auto field = decision.percept->placeField(decision.pick.gripper())) {
    decision.place = choose(std::move(field), stop);
  }
  decision.milliseconds = stopwatch.milliseconds();
  return decision;
}

}  // namespace fourtran
