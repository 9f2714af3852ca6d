#include <iostream>

#include "app/commands/commands.h"
#include "model/base/statistics.h"
#include "model/group/harmonics.h"
#include "model/io/checkpoint_file.h"
#include "model/io/data/steps.h"
#include "model/tasks/catalogue.h"
#include "model/tasks/episode.h"
#include "model/train/trainer.h"

namespace fourtran {
namespace {

struct TrainOptions {
  std::string task;
  std::string data;
  std::string output;
  std::string sensing = "both";
  int demonstrations = 10;
  std::optional<bool> variesObject;
  std::optional<int> bandLimit;
  std::optional<int> steps;
  bool planar = false;
  bool worldFrame = false;
  Recipe recipe;
};

std::vector<Demonstration> demonstrationsFor(const TrainOptions& options) {
  if (!options.data.empty()) return readDataSet(options.data);
  std::vector<Sensing> sensings;
  if (options.sensing != "whole") sensings.push_back(options.planar ? Sensing::TopDown : Sensing::Cameras);
  if (options.sensing == "whole" || options.sensing == "both") sensings.push_back(Sensing::Whole);
  return demonstrate(taskNamed(options.task), options.demonstrations, options.recipe.seed, sensings);
}

/// With every default spelt out, and with no more of a path than its last name.
std::string commandFor(const TrainOptions& options) {
  const std::string source =
      options.data.empty()
          ? std::format("--task {} --demos {} --sensing {}", options.task, options.demonstrations, options.sensing)
          : "--data " + std::filesystem::canonical(options.data).filename().string();
  const Recipe& recipe = options.recipe;
  return std::format("fourtran train {} --steps {} --seed {} --band-limit {} {}{}{}", source, recipe.steps, recipe.seed,
                     recipe.architecture.fineDegree, recipe.variesObject ? "--vary-object" : "--same-object",
                     recipe.architecture.worldFrame ? " --world-frame" : "", options.planar ? " --planar" : "");
}

/// Beside the output, and named for the command and the data, so that no other run takes it up or writes over it.
Path snapshotPath(const Path& output, std::string fingerprint, const std::vector<Demonstration>& demonstrations) {
  const auto add = [&](const auto& values) {
    const std::string_view bytes(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(*values.data()));
    fingerprint += std::to_string(std::hash<std::string_view>()(bytes));
  };
  for (const DemonstratedStep& step : demonstrations | std::views::join) {
    add(step.pick.matrix());
    add(step.place.matrix());
    add(step.views.front().cloud().points);
    add(step.views.front().cloud().colors);
  }
  return std::format("{}.{:08x}.resume", output.string(),
                     static_cast<std::uint32_t>(std::hash<std::string>()(fingerprint)));
}

void resumeFrom(const Path& path, Trainer& trainer) {
  try {
    trainer.resume(parseCheckpoint(ByteSource::ofFile(path).whole()));
  } catch (const InputError& error) {
    throw FileError(path,
                    std::format("this interrupted run cannot be resumed: {}. Delete it to start again", error.what()));
  }
  std::cerr << std::format("fourtran: resuming at step {} from {}\n", trainer.stepsTaken(), path.string());
}

/// With what the user has left to the task.
void completeRecipe(TrainOptions& options) {
  const Task none;
  const Task& task = options.task.empty() ? none : taskNamed(options.task);
  Architecture& architecture = options.recipe.architecture;
  options.planar = options.planar || task.planar;
  if (options.sensing == "top-down" && !options.planar)
    throw InputError("--sensing top-down needs a planar task, or --planar");
  if (options.planar) architecture = Architecture::planar();
  architecture.worldFrame = options.worldFrame;
  architecture.fineDegree = options.bandLimit.value_or(task.bandLimit.value_or(architecture.fineDegree));
  architecture.coarseDegree = std::min(architecture.coarseDegree, architecture.fineDegree);
  options.recipe.steps = options.steps.value_or(Recipe::of(architecture).steps);
  options.recipe.variesObject = options.variesObject.value_or(!options.data.empty() || task.planar);
}

Json runTrain(TrainOptions options) {
  constexpr int kStepsPerReport = 100;
  if (extensionOf(options.output) != ".safetensors") {
    throw FileError(options.output, "a checkpoint's name ends in .safetensors");
  }
  requireWritable(options.output);
  completeRecipe(options);
  const Recipe& recipe = options.recipe;

  const Stopwatch stopwatch;
  const std::vector<Demonstration> demonstrations = demonstrationsFor(options);
  Trainer trainer(demonstrations, recipe);
  const std::string command = commandFor(options);
  const Path snapshot = snapshotPath(options.output, command, demonstrations);
  if (isOnDisk(snapshot)) resumeFrom(snapshot, trainer);
  const int resumedAt = trainer.stepsTaken();
  const auto reportsTo = [](int steps) { return (steps + kStepsPerReport - 1) / kStepsPerReport; };
  while (!trainer.finished()) {
    const Trainer::Losses losses = trainer.advance(kStepsPerReport);
    writeCheckpoint(snapshot, trainer.snapshot());
    reportProgress(
        reportsTo(trainer.stepsTaken()), reportsTo(recipe.steps),
        std::format("step {}: pick loss {:.2f}, place loss {:.2f}", trainer.stepsTaken(), losses.pick, losses.place));
  }
  Checkpoint checkpoint = trainer.checkpoint();
  checkpoint.command = command;
  writeCheckpoint(options.output, checkpoint);
  std::error_code ignored;
  std::filesystem::remove(snapshot, ignored);
  Json result{{"path", options.output}, {"seconds", stopwatch.milliseconds() / 1000}};
  if (resumedAt > 0) result["resumed_at_step"] = resumedAt;
  return result;
}

}  // namespace

Command addTrain(CLI::App& app) {
  const auto options = std::make_shared<TrainOptions>();
  CLI::App& command = *app.add_subcommand("train", "Train a Fourier Transporter from demonstrations");
  command.option_defaults()->always_capture_default();
  CLI::Option* task = declareTaskOrData(command, options->task, options->data);
  command.add_option("--demos", options->demonstrations, "How many episodes the task's expert shows")
      ->check(CLI::Range(1, 1000))
      ->needs(task);
  command.add_option("--sensing", options->sensing, "How each of them is recorded")
      ->check(CLI::IsMember({"cameras", "top-down", "whole", "both"}))
      ->needs(task);
  command.add_option("-o,--output", options->output, "The checkpoint to write")->required();
  command.add_option("--steps", options->steps, "By default 3000, or in the plane 1500. 0 writes untrained weights")
      ->check(CLI::Range(0, 10'000'000));
  command
      .add_option("--seed", options->recipe.seed, "Decides the demonstrations, the first weights and the augmentation")
      ->check(CLI::NonNegativeNumber);
  command.add_flag(
      "--vary-object,!--same-object", options->variesObject,
      "Whether to learn other sizes and colours of the picked object too. By default, for --data and the planar tasks");
  command
      .add_option("--band-limit", options->bandLimit,
                  "The fine level's highest degree: by default the task's own, or 6, or in the plane 16")
      ->check(CLI::Range(1, kMaxDegree));
  command.add_flag("--planar", options->planar,
                   "Learn on top-down height maps, in SE(2), as a planar task does anyway");
  command.add_flag("--world-frame", options->worldFrame, "An ablation: tell the encoders which way is up");
  return [options] { return runTrain(*options); };
}

}  // namespace fourtran
