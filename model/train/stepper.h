#pragma once

#include "model/train/learner.h"
#include "model/train/lessons.h"
#include "model/train/optimiser.h"
#include "model/train/pose_samples.h"
#include "model/train/recipe.h"

namespace fourtran {

/// Trains one of the two networks.
class Stepper {
 public:
  /// What one step is given. It does not depend on the steps before, so it can be made ahead, on any thread.
  struct Prepared {
    int index = 0;
    Exercise exercise;
    /// The same lesson again: binned anew if `rebins`, and otherwise sensed anew.
    std::optional<Exercise> twin;
    bool rebins = false;
    /// Of the step's own random stream.
    std::uint64_t seed = 0;
  };

  /// It takes `recipe.steps` steps. `lessons` must outlive it.
  Stepper(Phase phase, const Recipe& recipe, const Lessons& lessons);

  Prepared prepare(int index) const;
  /// Returns the fine level's loss.
  double step(const Prepared& prepared);
  /// Starts from a checkpoint's weights.
  void carryOnFrom(const Weights& weights);

  Weights weights() const { return learner_->weights(); }
  /// All that one step hands to the next: the tensors themselves, so that writing to them restores a run.
  Weights memory() const;

 private:
  PoseSamples samplesAround(const Attempt& attempt, std::span<const Action> rivals, Random& random) const;
  /// The squared relative difference of two attempts' fine coefficients, near the label. `moments` are the first's.
  at::Tensor rebinningError(const Attempt& first, const at::Tensor& moments, const Attempt& second,
                            const PoseSamples& samples) const;
  /// From 0 to 1: how much the losses that refine a found peak count.
  double settledAt(int index) const;
  std::vector<Action> rivalsOf(int example, const Action& label) const;
  void keepRivals(int example, const Action& label, std::span<const Action> rivals);

  Phase phase_;
  Recipe recipe_;
  const Lessons* lessons_;
  std::unique_ptr<Learner> learner_;
  Optimiser optimiser_;
  /// [example, rival, 13]: whether there is one, then its offset from the label and its rotation.
  at::Tensor rivals_;
  bool carriesOn_ = false;
};

}  // namespace fourtran
