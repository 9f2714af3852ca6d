#pragma once

#include "model/symmetry/stage_difference.h"
#include "model/symmetry/staging.h"

namespace fourtran {

/// One step of a policy, and how well it follows lattice rotations.
struct StageError {
  std::string name;
  /// The worst. They are NaN if no rotation took its cells to cells.
  double error = NAN;
  double interior = NAN;
  double border = NAN;
};

/// Runs a policy on a staged scene, and compares one of its steps with the reference's. The steps are its input, its
/// stages and its fields, in the order in which they are computed. Everything here may wait for another process.
class StageTrace {
 public:
  struct Step {
    std::string name;
    /// Set for the input and the stages.
    std::optional<Stage> stage;
    /// Set for a field.
    std::optional<Phase> phase;
    int branch = 0;
  };

  /// What the policy gave for one moved input.
  struct Run {
    std::shared_ptr<const Percept> percept;
    Pose pick;
    std::array<std::shared_ptr<const ActionField>, 2> fields;
  };

  /// All three must outlive it.
  StageTrace(const Policy& policy, const Staging& staging, const Reference& reference, std::stop_token stop);

  const std::vector<Step>& steps() const { return steps_; }
  Run run(const Pose& motion) const;
  /// Nothing for a field, or if the run lacks that step.
  std::optional<Stage> stageOf(const Step& step, const Run& run) const;
  /// Against the reference moved by `motion`, which need not be the run's own.
  std::optional<StageDifference> compare(const Step& step, const Run& run, const Pose& motion) const;

 private:
  const Policy& policy_;
  const Staging& staging_;
  const Reference& reference_;
  std::stop_token stop_;
  std::vector<Step> steps_;
};

}  // namespace fourtran
