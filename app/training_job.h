#pragma once

#include "app/session.h"

class QWidget;

namespace fourtran {

/// Trains on the session's demonstrations in the background. The weights so far keep taking the policy's place, and are
/// kept in a file of the user's data folder, which scenes can name.
class TrainingJob : public QObject {
 public:
  /// `changed` is called whenever what it shows has.
  TrainingJob(Session& session, QWidget& window, std::function<void()> changed);

  TrainState state() const;

  void start(bool carryOn, bool variesObject);
  /// The weights so far stay, and can be carried on from.
  void cancel();
  void saveCheckpoint();

 private:
  /// Only the worker's thread touches it.
  struct Run {
    std::shared_ptr<Trainer> trainer;
    TaughtSteps steps;
    bool variesObject = false;
    /// All that it has shown.
    std::vector<std::shared_ptr<const Policy>> policies;
  };

  /// It carries on from `start`, unless that has no policy.
  void train(Run wanted, const NamedPolicy& start, const Path& path, const std::stop_token& stop);
  /// Calls it on the window's thread, unless the training has been cancelled by then.
  void report(const std::stop_token& stop, std::function<void()> show);
  /// The window's policy if that is a checkpoint's file, and otherwise the latest that was trained.
  const NamedPolicy& toSave() const;
  void adopt(const NamedPolicy& policy, int step);

  Session& session_;
  QWidget& window_;
  std::function<void()> changed_;
  TrainState state_;
  /// The latest weights, and their step if they are of this run.
  NamedPolicy latest_;
  int adoptedStep_ = 0;
  /// What the note is about.
  TaughtSteps noted_;
  Run run_;
  /// Last, so that it is joined before the rest goes.
  LatestWorker worker_;
};

}  // namespace fourtran
