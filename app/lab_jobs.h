#pragma once

#include "app/lab.h"
#include "model/symmetry/sweep.h"

namespace fourtran {

/// The symmetry lab's long work: sweeps, the check and its report, one at a time, with progress and Cancel. Results are
/// dropped once the policy, the document or the pinned objects are others.
class LabJobs : public QObject {
 public:
  /// `changed` is called whenever what it shows has, except that `progressed` is for the count of trials alone.
  LabJobs(Session& session, Lab& lab, std::function<void()> changed, std::function<void()> progressed);

  void describe(LabState& state) const;

  const std::optional<SweepOptions>& lastSweep() const { return lastSweep_; }
  void runSweep(SweepOptions options);
  void runCheck(bool thorough);
  void saveReport(const QString& path);
  void cancel();
  /// Drops the results too.
  void forget();

 private:
  /// `work(progress, stop)` runs on another thread, and gives what is then called on this one.
  void start(LabState::Work kind,
             const std::function<std::function<void()>(const Progress&, const std::stop_token&)>& work);
  void followSession();

  Session& session_;
  Lab& lab_;
  std::function<void()> changed_;
  std::function<void()> progressed_;
  LabState state_;
  std::optional<SweepOptions> lastSweep_;
  /// What the results are of.
  std::shared_ptr<const Policy> policy_;
  std::string sceneName_;
  /// Last, so that it is joined before the rest goes.
  LatestWorker worker_;
};

}  // namespace fourtran
