#pragma once

#include "app/session.h"

namespace fourtran {

/// Runs seeded episodes in the background: of what has been taught with the scene's objects, or else of the scene's or
/// the policy's bundled task.
class Evaluator : public QObject {
 public:
  /// `changed` is called whenever what it shows has. `mayReplace` is asked before a failure takes another scene's
  /// place.
  Evaluator(Session& session, std::function<void()> changed, std::function<bool()> mayReplace);

  /// Says why the scene that is shown failed, if it is such a one.
  void follow(Picture& picture) const;
  EvaluateState state() const;

  void start(const EvaluationPlan& plan);
  void cancel();
  /// Shows the scene before the failed step, with the policy that failed in it. Gives the phase that did.
  std::optional<Phase> open(int failure);

 private:
  const Task* bundledTask() const;
  /// The demonstrations that give the goals. With none, a bundled task does.
  TaughtSteps judgedSteps() const;
  std::string obstacle() const;

  Session& session_;
  std::function<void()> changed_;
  std::function<bool()> mayReplace_;
  EvaluateState state_;
  /// Without their scenes.
  std::vector<Rollout> rollouts_;
  NamedPolicy policy_;
  /// The demonstrations that gave the goals, if any did.
  TaughtSteps steps_;
  /// Null if the results are of a taught task.
  const Task* task_ = nullptr;
  std::uint64_t openedRevision_ = 0;
  std::string openedHint_;
  /// Last, so that it is joined before the rest goes.
  LatestWorker worker_;
};

}  // namespace fourtran
