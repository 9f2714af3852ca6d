#include <set>

#include "app/check_json.h"
#include "app/commands/commands.h"
#include "model/io/data/steps.h"
#include "model/tasks/catalogue.h"
#include "model/tasks/cloud_judge.h"
#include "model/tasks/evaluation.h"

namespace fourtran {
namespace {

struct EvalOptions {
  std::string task;
  std::string data;
  PolicyArguments policy;
  std::string sensing;
  std::optional<int> episodes;
  std::uint32_t seed = 0;
  bool tumble = false;
  bool expert = false;
  bool exhaustive = false;
  bool unrefined = false;
};

Json failureJson(const Rollout& rollout) {
  return {{"episode", rollout.id}, {"step", rollout.tellingStep() + 1}, {"cause", rollout.verdict().failure}};
}

Rollout tryStep(const DemonstratedStep& step, std::uint64_t id, bool planar,
                const std::function<PickAndPlace(const Observation&)>& act) {
  try {
    const PickAndPlace action = act(step.views.front());
    const Verdict verdict = judge(step, action, planar);
    return {id, {verdict}, {}, action, 1, std::vector(verdict.success() ? 1 : 0, verdict.place)};
  } catch (const NoAction& error) {
    return {id, {{.failure = error.what(), .acted = false}}};
  }
}

/// None if no folder is given.
Demonstration stepsIn(const std::string& folder) {
  Demonstration steps;
  if (folder.empty()) return steps;
  for (const Demonstration& episode : readDataSet(folder)) steps.insert(steps.end(), episode.begin(), episode.end());
  return steps;
}

int episodeCount(const EvalOptions& options, int steps) {
  return options.data.empty() ? options.episodes.value_or(100) : std::min(options.episodes.value_or(steps), steps);
}

Json runEval(const EvalOptions& options) {
  if (!options.policy.given() && !options.expert)
    throw InputError("give a checkpoint with -c, a command with --serve, or --expert");
  const auto policy = options.expert ? nullptr : options.policy.load().policy;
  const Demonstration steps = stepsIn(options.data);
  const int episodes = episodeCount(options, countOf(steps));

  std::set<std::uint64_t> misses;
  const auto run = [&](std::uint64_t id) -> Rollout {
    const auto act = [&](const Observation& observation) {
      const Decision decision = decide(*policy, observation);
      if (options.exhaustive && searchMissed(decision)) misses.insert(id);
      return options.unrefined ? unrefinedPosesOf(decision) : posesOf(decision);
    };
    if (!options.data.empty()) return tryStep(steps[id], id, policy->seesFromAbove(), act);
    const Task& task = taskNamed(options.task);
    Scene scene = episodeScene(task, id, options.tumble ? Attitude::Tumbled : Attitude::Upright);
    if (!options.sensing.empty()) scene.sensing = sensingNamed(options.sensing);
    Random random(id);
    return rollOut(task, scene, id, [&](const Episode& episode) {
      return options.expert ? episode.expertAction(random) : act(observeFor(*policy, episode.scene()));
    });
  };

  std::vector<Rollout> rollouts;
  Json failures = Json::array();
  Json causes = Json::array();
  for (int episode = 0; episode < episodes; ++episode) {
    Rollout& rollout = rollouts.emplace_back(run(static_cast<std::uint64_t>(options.seed) + episode));
    rollout.scene = {};
    if (!rollout.success()) {
      failures.push_back(rollout.id);
      causes.push_back(failureJson(rollout));
    }
    reportProgress(episode + 1, episodes, std::format("episodes, {} failed", failures.size()));
  }
  const Score score = Score::of(rollouts);
  Json result{{"success_rate", score.rate()},
              {"interval_95", score.interval},
              {"within_5mm_7.5deg", 1.0 * score.closeSuccesses / score.trials},
              {"episodes", episodes},
              {"median_pick_error", gapJson(score.pickError)},
              {"median_place_error", gapJson(score.placeError)},
              {"failures", failures},
              {"causes", causes}};
  if (score.trials != episodes) result["pieces"] = score.trials;
  if (options.exhaustive) result["search_misses"] = misses;
  return result;
}

}  // namespace

Command addEval(CLI::App& app) {
  const auto options = std::make_shared<EvalOptions>();
  CLI::App& command = *app.add_subcommand("eval", "Score a checkpoint on a task's episodes, or on a data set");
  CLI::Option* task = declareTaskOrData(command, options->task, options->data);
  options->policy.declare(command);
  auto* expert = command.add_flag("--expert", options->expert, "Score the task's scripted expert instead")
                     ->needs(task)
                     ->excludes("--checkpoint", "--serve");
  command.add_option("--episodes", options->episodes, "How many to run: by default 100, or all of a data set")
      ->check(CLI::Range(1, 1'000'000));
  command.add_option("--seed", options->seed, "The episodes are TASK:SEED, TASK:SEED+1, and so on")
      ->needs(task)
      ->capture_default_str();
  command.add_flag("--tumble", options->tumble, "Put the objects in any orientation")->needs(task);
  command
      .add_option("--sensing", options->sensing,
                  "How scenes are observed: by default through the cameras, or in the plane top-down")
      ->check(CLI::IsMember(kSensingNames))
      ->needs(task);
  command
      .add_flag("--exhaustive", options->exhaustive,
                "Also search every voxel, and list the episodes where that finds a higher peak")
      ->excludes(expert);
  command.add_flag("--no-refinement", options->unrefined, "Act on the best voxel and grid rotation, as an ablation")
      ->excludes(expert);
  return [options] { return runEval(*options); };
}

}  // namespace fourtran
