#include "model/train/trainer.h"

#include <format>

#include "model/base/error.h"
#include "model/base/parallel.h"
#include "model/base/statistics.h"
#include "model/train/stepper.h"

namespace fourtran {
namespace {

constexpr const char* kStepsTaken = "training.steps_taken";

std::vector<Example> examplesOf(const std::vector<Demonstration>& demonstrations, const Architecture& architecture) {
  std::vector<std::pair<int, const DemonstratedStep*>> steps;
  for (int index = 0; index < countOf(demonstrations); ++index) {
    for (const DemonstratedStep& step : demonstrations[index]) steps.emplace_back(index + 1, &step);
  }
  if (steps.empty()) throw InputError("there is no demonstration to learn from");
  std::vector<Example> examples;
  for (const auto& [number, step] : steps) {
    try {
      Example& example = examples.emplace_back(Example::of(*step, architecture));
      if (!architecture.group->isPlanar()) continue;
      for (const DemonstratedStep& later : std::span(step + 1, &demonstrations[number - 1].back() + 1))
        example.expectPick(later.pick);
    } catch (const InputError& error) {
      throw InputError(std::format(
          "{} {}", step->origin.empty() ? std::format("demonstration {}", number) : step->origin, error.what()));
    }
  }
  return examples;
}

Architecture fittedTo(std::span<const Example> examples, Architecture architecture) {
  const auto medianOf = [&](double Example::* extent) {
    const auto extents = examples | std::views::transform(extent);
    return median({extents.begin(), extents.end()});
  };
  // The outermost shells fade to zero, so the kernel must be larger than what it is to see.
  const double needed = std::max(medianOf(&Example::extentFromCentre), medianOf(&Example::extentOfTarget));
  architecture.reach = std::clamp(needed + 2 * architecture.link(), 0.11 * architecture.scale(), kLongestReach);
  // With room for a larger object, or another grasp of it.
  architecture.cropReach = std::min(1.4 * medianOf(&Example::extentFromGrasp) + architecture.link(), kLongestReach);
  return architecture;
}

/// The pick is the easier to learn, and takes two steps for every five of the place's.
int pickStepsIn(int steps) {
  return (2 * steps + 4) / 5;
}

Recipe forPick(Recipe recipe) {
  recipe.steps = pickStepsIn(recipe.steps);
  return recipe;
}

void runSideBySide(const std::vector<std::function<void()>>& jobs) {
  parallelChunks(countOf(jobs), 1, [&](int job, int) { jobs[job](); });
}

}  // namespace

/// The prepared steps of each network, from step `begin` of the run to before `end`.
struct Trainer::Batch {
  Batch(int begin, int end) : begin(begin), end(end) {
    for (int index = pickStepsIn(begin); index < pickStepsIn(end); ++index) steps[0].push_back({index});
    for (int index = begin; index < end; ++index) steps[1].push_back({index});
  }

  void addPreparing(const std::array<Stepper, 2>& steppers, std::vector<std::function<void()>>& jobs) {
    for (const int network : {1, 0}) {
      for (Stepper::Prepared& step : steps[network]) {
        jobs.emplace_back([&stepper = steppers[network], &step] { step = stepper.prepare(step.index); });
      }
    }
  }

  int begin;
  int end;
  std::array<std::vector<Stepper::Prepared>, 2> steps;
};

struct Trainer::Parts {
  Parts(std::vector<Example> all, const Recipe& recipe)
      : examples(std::move(all)),
        lessons(examples, recipe.architecture, recipe.variesObject),
        steppers{Stepper(Phase::Pick, forPick(recipe), lessons), Stepper(Phase::Place, recipe, lessons)} {}

  Weights memory() const {
    Weights all;
    for (const Phase phase : kPhases) {
      for (const auto& [name, tensor] : steppers[static_cast<int>(phase)].memory()) {
        all[std::format("training.{}.{}", nameOf(phase), name)] = tensor;
      }
    }
    return all;
  }

  std::vector<Example> examples;
  Lessons lessons;
  std::array<Stepper, 2> steppers;
  Batch ahead{0, 0};
};

Trainer::Trainer(const std::vector<Demonstration>& demonstrations, const Recipe& recipe, const WeightArrays* earlier)
    : recipe_(recipe) {
  std::vector<Example> examples = examplesOf(demonstrations, recipe.architecture);
  if (earlier == nullptr) recipe_.architecture = fittedTo(examples, recipe.architecture);
  parts_ = std::make_unique<Parts>(std::move(examples), recipe_);
  if (earlier == nullptr) return;
  for (Stepper& stepper : parts_->steppers) stepper.carryOnFrom(toWeights(*earlier));
}

Trainer::~Trainer() = default;

Trainer::Losses Trainer::advance(int steps) {
  constexpr int kBatchSteps = 10;
  const int last = std::min(stepsTaken_ + steps, recipe_.steps);
  std::array<double, 2> means{};
  std::array<int, 2> counts{};
  while (stepsTaken_ < last) {
    Batch now = std::move(parts_->ahead);
    std::vector<std::function<void()>> jobs;
    if (now.begin != stepsTaken_ || now.end <= stepsTaken_ || now.end > last) {
      now = Batch(stepsTaken_, std::min(stepsTaken_ + kBatchSteps, last));
      now.addPreparing(parts_->steppers, jobs);
      runSideBySide(std::exchange(jobs, {}));
    }
    // Whichever thread is done with its network prepares the next steps.
    for (const int network : {1, 0}) {
      jobs.emplace_back([&, network] {
        for (const Stepper::Prepared& step : now.steps[network]) {
          means[network] += (parts_->steppers[network].step(step) - means[network]) / ++counts[network];
        }
      });
    }
    parts_->ahead = Batch(now.end, std::min(now.end + kBatchSteps, recipe_.steps));
    parts_->ahead.addPreparing(parts_->steppers, jobs);
    runSideBySide(jobs);
    stepsTaken_ = now.end;
  }
  return {means[0], means[1]};
}

Checkpoint Trainer::checkpoint() const {
  Checkpoint checkpoint{.architecture = recipe_.architecture, .seed = recipe_.seed};
  for (const Stepper& stepper : parts_->steppers) checkpoint.weights.merge(toArrays(stepper.weights()));
  return checkpoint;
}

Checkpoint Trainer::snapshot() const {
  Checkpoint snapshot = checkpoint();
  snapshot.weights.merge(toArrays(parts_->memory()));
  snapshot.weights[kStepsTaken] = {{1}, {static_cast<float>(stepsTaken_)}};
  return snapshot;
}

void Trainer::resume(const Checkpoint& saved) {
  for (const auto& [name, own] : snapshot().weights) {
    if (!saved.weights.contains(name) || saved.weights.at(name).shape != own.shape) {
      throw InputError(std::format("the tensor {} is missing or misshapen", name));
    }
  }
  const float taken = saved.weights.at(kStepsTaken).values.front();
  if (!(taken >= 0 && taken <= static_cast<float>(recipe_.steps))) throw InputError("its count of steps is impossible");
  const Weights tensors = toWeights(saved.weights);
  for (auto& [name, tensor] : parts_->memory()) tensor.copy_(tensors.at(name));
  stepsTaken_ = static_cast<int>(taken);
}

}  // namespace fourtran
