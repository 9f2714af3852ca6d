#include "app/commands/commands.h"
#include "model/base/statistics.h"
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
  int steps = Trainer::kDefaultSteps;
  std::uint32_t seed = 0;
};

std::vector<Demonstration> demonstrationsFor(const TrainOptions& options) {
  if (!options.data.empty()) return readDataSet(options.data);
  std::vector<Sensing> sensings;
  if (options.sensing != "whole") sensings.push_back(Sensing::Cameras);
  if (options.sensing != "cameras") sensings.push_back(Sensing::Whole);
  return demonstrate(taskNamed(options.task), options.demonstrations, options.seed, sensings);
}

/// With every default spelt out, and with no more of a path than its last name.
std::string commandFor(const TrainOptions& options) {
  const std::string source =
      options.data.empty()
          ? std::format("--task {} --demos {} --sensing {}", options.task, options.demonstrations, options.sensing)
          : "--data " + std::filesystem::canonical(options.data).filename().string();
  return std::format("fourtran train {} --steps {} --seed {}", source, options.steps, options.seed);
}

Json runTrain(const TrainOptions& options) {
  constexpr int kStepsPerReport = 100;
  if (extensionOf(options.output) != ".safetensors") {
    throw FileError(options.output, "a checkpoint's name ends in .safetensors");
  }
  requireWritable(options.output);
  const Stopwatch stopwatch;
  Trainer trainer(demonstrationsFor(options), options.steps, options.seed);
  const std::string command = commandFor(options);
  const int reports = (options.steps + kStepsPerReport - 1) / kStepsPerReport;
  for (int report = 1; report <= reports; ++report) {
    const Trainer::Losses losses = trainer.advance(kStepsPerReport);
    reportProgress(
        report, reports,
        std::format("step {}: pick loss {:.2f}, place loss {:.2f}", trainer.stepsTaken(), losses.pick, losses.place));
  }
  Checkpoint checkpoint = trainer.checkpoint();
  checkpoint.command = command;
  writeCheckpoint(options.output, checkpoint);
  return {{"path", options.output}, {"seconds", stopwatch.milliseconds() / 1000}};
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
      ->check(CLI::IsMember({"cameras", "whole", "both"}))
      ->needs(task);
  command.add_option("-o,--output", options->output, "The checkpoint to write")->required();
  command.add_option("--steps", options->steps, "For each network; 0 writes untrained weights")
      ->check(CLI::Range(0, 10'000'000));
  command.add_option("--seed", options->seed, "Decides the demonstrations, the first weights and the augmentation");
  return [options] { return runTrain(*options); };
}

}  // namespace fourtran
