#pragma once

#include "model/policy/checkpoint.h"
#include "model/train/demonstration.h"

namespace fourtran {

/// Trains a Fourier Transporter, as many steps at a time as its caller likes. The two networks learn side by side, on
/// a thread each. On one machine, the same demonstrations, steps and seed give the same weights.
class Trainer {
 public:
  static constexpr int kDefaultSteps = 3000;

  /// Running means, in nats.
  struct Losses {
    double pick = 0;
    double place = 0;
  };

  /// Throws InputError if there is no step to learn from, or one shows nothing near its pick.
  Trainer(const std::vector<Demonstration>& demonstrations, int totalSteps, std::uint64_t seed);
  ~Trainer();

  /// Takes `steps` more steps, or as many as are left.
  Losses advance(int steps);
  int stepsTaken() const { return stepsTaken_; }
  bool finished() const { return stepsTaken_ == totalSteps_; }
  /// The weights so far.
  Checkpoint checkpoint() const;

 private:
  struct Example;
  class Stepper;

  std::vector<Example> examples_;
  Architecture architecture_;
  std::vector<std::unique_ptr<Stepper>> steppers_;
  std::uint64_t seed_;
  int totalSteps_;
  int stepsTaken_ = 0;
};

}  // namespace fourtran
