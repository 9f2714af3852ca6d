#pragma once

#include "model/policy/decision.h"
#include "model/tasks/episode.h"

namespace fourtran {

/// The gripper's two poses. With no place, the object is put back where it was.
PickAndPlace posesOf(const Decision& decision);

/// The same without refinement: the best voxel and rotation of a grid 7.5° apart, around where the heat leads.
PickAndPlace unrefinedPosesOf(const Decision& decision);

/// One episode, as far as it went: unless pieces are scored, it ends at its first failure.
struct Rollout {
  /// The episode's seed, or the step's number in a data set.
  std::uint64_t id = 0;
  /// One for each step that was tried.
  std::vector<Verdict> verdicts;
  /// Before the telling step, and what was done in it, if anything.
  Scene scene;
  std::optional<PickAndPlace> action;

  /// What it is scored on: its pieces or, as one, itself. Those that succeeded are given by their largest gap.
  int trials = 1;
  std::vector<PoseGap> successes;

  /// The first step that failed, or else the last, counted from 0.
  int tellingStep() const;
  const Verdict& verdict() const { return verdicts[tellingStep()]; }
  bool success() const { return countOf(successes) == trials; }
};

/// Whatever acts in an episode. It may throw NoAction, which fails the step.
using Actor = std::function<PickAndPlace(const Episode&)>;

/// Observe, pick, place, and observe again, until the task is done or a step fails.
Rollout rollOut(const Task& task, Scene scene, std::uint64_t id, const Actor& actor);

/// The policy is given the observation and nothing else.
Rollout rollOut(const Task& task, Scene scene, std::uint64_t id, const Policy& policy,
                const std::stop_token& stop = {});

/// What many rollouts come to.
struct Score {
  int episodes = 0;
  /// Of episodes or, where those are scored, of pieces.
  int trials = 0;
  int successes = 0;
  /// Those within `kCloseTolerance`.
  int closeSuccesses = 0;
  int failedEpisodes = 0;
  /// Wilson's 95% interval of the rate.
  std::array<double, 2> interval{0, 1};
  /// Medians over every step that had an action, failed or not.
  PoseGap pickError;
  PoseGap placeError;

  static Score of(std::span<const Rollout> rollouts);
  double rate() const { return static_cast<double>(successes) / trials; }
};

/// Whether searching every voxel and rotation of either field finds a peak that beats the chosen one by more than 0.05
/// nat. That tells a miss of the search from a miss of the model.
bool searchMissed(const Decision& decision);

}  // namespace fourtran
