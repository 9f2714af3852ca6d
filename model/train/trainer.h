#pragma once

#include "model/policy/checkpoint.h"
#include "model/train/demonstration.h"
#include "model/train/recipe.h"

namespace fourtran {

/// Trains a Fourier Transporter, as many steps at a time as its caller likes. The two networks learn side by side.
/// On one machine, the same demonstrations, recipe and number of threads give the same weights.
class Trainer {
 public:
  /// Means over some steps, in nats.
  struct Losses {
    double pick = 0;
    double place = 0;
  };

  /// With `earlier` weights it starts from those, and keeps the recipe's reaches, which must be theirs.
  /// Throws InputError if there is no step to learn from, or one shows no object or no target.
  Trainer(const std::vector<Demonstration>& demonstrations, const Recipe& recipe,
          const WeightArrays* earlier = nullptr);
  ~Trainer();

  /// Takes `steps` more steps, or as many as are left.
  Losses advance(int steps);
  int stepsTaken() const { return stepsTaken_; }
  int totalSteps() const { return recipe_.steps; }
  bool finished() const { return stepsTaken_ == recipe_.steps; }
  /// The weights so far.
  Checkpoint checkpoint() const;

  /// A checkpoint that also holds all that is needed to go on exactly as this run would.
  Checkpoint snapshot() const;
  /// Throws InputError, and changes nothing, if it is no snapshot of a run like this.
  void resume(const Checkpoint& snapshot);

 private:
  struct Batch;
  struct Parts;

  Recipe recipe_;
  std::unique_ptr<Parts> parts_;
  int stepsTaken_ = 0;
};

}  // namespace fourtran
