#include "app/commands/commands.h"
#include "model/io/data/steps.h"
#include "model/tasks/catalogue.h"
#include "model/tasks/evaluation.h"

namespace fourtran {
namespace {

struct EvalOptions {
  std::string task;
  std::string data;
  PolicyArguments policy;
  std::string sensing = "cameras";
  int episodes = 100;
  std::uint32_t seed = 0;
  bool tumble = false;
  bool expert = false;
  bool exhaustive = false;
};

/// One episode's observation, and the judge that alone knows what is right in it.
struct Trial {
  Observation observation;
  std::function<Verdict(const PickAndPlace&)> judge;
  std::optional<PickAndPlace> expert;
};

Trial taskTrial(const EvalOptions& options, std::uint64_t seed) {
  const Task& task = taskNamed(options.task);
  Scene scene = episodeScene(task, seed, options.tumble ? Attitude::Tumbled : Attitude::Upright);
  scene.sensing = options.sensing == "whole" ? Sensing::Whole : Sensing::Cameras;
  Random random(seed);
  return {observe(scene), [&task, scene](const PickAndPlace& action) { return judge(task, scene, action); },
          expertAction(task, scene, random)};
}

Trial dataTrial(const DemonstratedStep& step) {
  return {step.views.front(), [&step](const PickAndPlace& action) { return judge(step, action); }};
}

Json medianGap(const std::vector<Verdict>& verdicts, PoseGap Verdict::* part) {
  const PoseGap gap = medianOf(verdicts, part);
  return {{"millimetres", 1000 * gap.metres}, {"degrees", degrees(gap.radians)}};
}

Json runEval(const EvalOptions& options) {
  if (!options.policy.given() && !options.expert)
    throw InputError("give a checkpoint with -c, a command with --serve, or --expert");
  const auto policy = options.expert ? nullptr : options.policy.load().policy;
  Demonstration steps;
  for (const Demonstration& episode : options.data.empty() ? std::vector<Demonstration>() : readDataSet(options.data)) {
    steps.insert(steps.end(), episode.begin(), episode.end());
  }
  const int episodes = options.data.empty() ? options.episodes : std::min(options.episodes, countOf(steps));

  std::vector<Verdict> verdicts;
  Json failures = Json::array();
  Json misses = Json::array();
  for (int episode = 0; episode < episodes; ++episode) {
    const std::uint64_t id = static_cast<std::uint64_t>(options.seed) + episode;
    const Trial trial = options.data.empty() ? taskTrial(options, id) : dataTrial(steps[episode]);
    if (options.expert && trial.expert) {
      verdicts.push_back(trial.judge(*trial.expert));
    } else {
      const Decision decision = decide(*policy, trial.observation);
      verdicts.push_back(trial.judge(posesOf(decision)));
      if (options.exhaustive && searchMissed(decision)) misses.push_back(id);
    }
    if (!verdicts.back().success()) failures.push_back(id);
    reportProgress(episode + 1, episodes, std::format("episodes, {} failed", failures.size()));
  }
  Json result{{"success_rate", static_cast<double>(episodes - countOf(failures)) / episodes},
              {"episodes", episodes},
              {"median_pick_error", medianGap(verdicts, &Verdict::pick)},
              {"median_place_error", medianGap(verdicts, &Verdict::place)},
              {"failures", failures}};
  if (options.exhaustive) result["search_misses"] = misses;
  return result;
}

}  // namespace

Command addEval(CLI::App& app) {
  const auto options = std::make_shared<EvalOptions>();
  CLI::App& command = *app.add_subcommand("eval", "Score a checkpoint: both poses must be within 10 mm and 10°");
  CLI::Option* task = declareTaskOrData(command, options->task, options->data);
  options->policy.declare(command);
  auto* expert = command.add_flag("--expert", options->expert, "Score the task's scripted expert instead")
                     ->needs(task)
                     ->excludes("--checkpoint", "--serve");
  command.add_option("--episodes", options->episodes, "How many to run")
      ->check(CLI::Range(1, 1'000'000))
      ->capture_default_str();
  command.add_option("--seed", options->seed, "The episodes are TASK:SEED, TASK:SEED+1, and so on")
      ->needs(task)
      ->capture_default_str();
  command.add_flag("--tumble", options->tumble, "Put the objects in any orientation")->needs(task);
  command.add_option("--sensing", options->sensing, "How scenes are observed")
      ->check(CLI::IsMember({"cameras", "whole"}))
      ->needs(task)
      ->capture_default_str();
  command
      .add_flag("--exhaustive", options->exhaustive,
                "Also search every voxel, and list the episodes where that finds a higher peak")
      ->excludes(expert);
  return [options] { return runEval(*options); };
}

}  // namespace fourtran
