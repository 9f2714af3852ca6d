#pragma once

#include <QImage>
#include <QStringList>

#include "model/tasks/evaluation.h"
#include "render/plots/loss_curve.h"

namespace fourtran {

/// What the Teach and Evaluate panels show, beyond the picture.

/// They share one place with the symmetry lab.
enum class LearnPanel : std::uint8_t { None, Teach, Evaluate };

struct TeachState {
  /// Why nothing can be taught in this scene; empty if it can.
  std::string obstacle;
  std::string whyNotShuffled;
  bool hasGrasp = false;
  bool hasGoal = false;
  bool planar = false;
  /// What the judge would hold against the draft. Nothing until that is known.
  std::optional<std::string> flaw;
  bool canCorrect = false;
  QStringList demonstrations;
  /// The one that is being looked at, or else the last.
  int current = -1;
  /// How the last action ended, unless its result says so.
  std::string note;
};

struct TrainState {
  bool running = false;
  /// Whether the window's policy has weights to carry on from, and whether there are any to save.
  bool canCarryOn = false;
  bool canSave = false;
  int done = 0;
  int total = 0;
  std::vector<LossSample> losses;
  std::string note;
};

struct EvaluationPlan {
  int episodes = 100;
  std::uint64_t seed = 0;
  Attitude attitude = Attitude::Upright;
};

/// A failed episode, for the gallery.
struct Failure {
  Rollout rollout;
  QImage thumbnail;
};

struct EvaluateState {
  /// Why nothing can be evaluated; empty if it can.
  std::string obstacle;
  bool running = false;
  /// What the results are of.
  std::string subject;
  /// Whether the window has another policy, or other demonstrations, by now.
  bool stale = false;
  bool planar = false;
  bool judgesContact = true;
  /// Of the next run.
  bool canTumble = true;
  int planned = 0;
  Score score;
  /// Only the first so many are kept.
  std::vector<std::shared_ptr<const Failure>> failures;
  std::string note;
};

}  // namespace fourtran
