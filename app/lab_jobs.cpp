#include "app/lab_jobs.h"

#include "app/lab_picture.h"
#include "app/report.h"

namespace fourtran {

LabJobs::LabJobs(Session& session, Lab& lab, std::function<void()> changed, std::function<void()> progressed)
    : session_(session),
      lab_(lab),
      changed_(std::move(changed)),
      progressed_(std::move(progressed)),
      policy_(session.policy().policy) {
  connect(&session, &Session::changed, this, &LabJobs::followSession);
  connect(&session, &Session::replaced, this, &LabJobs::forget);
}

void LabJobs::followSession() {
  const bool hasAny = state_.sweep || state_.check || state_.working != LabState::Work::None;
  // Adding or removing an object unpins the scene.
  if (std::exchange(policy_, session_.policy().policy) != session_.policy().policy || (hasAny && !session_.reference()))
    forget();
}

void LabJobs::describe(LabState& state) const {
  state.working = state_.working;
  state.done = state_.done;
  state.total = state_.total;
  state.workNote = state_.workNote;
  state.sweep = state_.sweep;
  state.check = state_.check;
}

void LabJobs::start(LabState::Work kind,
                    const std::function<std::function<void()>(const Progress&, const std::stop_token&)>& work) {
  worker_.cancel();
  state_ = {.working = kind, .sweep = state_.sweep, .check = state_.check};
  const auto run = [this, work](const std::stop_token& stop) {
    const auto progress = [this, stop](int done, int total) {
      const auto show = [this, stop, done, total] {
        if (stop.stop_requested()) return;
        state_.done = done;
        state_.total = total;
        progressed_();
      };
      QMetaObject::invokeMethod(this, show, Qt::QueuedConnection);
    };
    return work(progress, stop);
  };
  inBackground(worker_, this, run, [this](const std::function<void()>& keep, const std::string& problem) {
    state_.working = LabState::Work::None;
    state_.workNote = keep ? "" : "It failed: " + problem + '.';
    if (keep) keep();
    changed_();
  });
  changed_();
}

void LabJobs::runSweep(SweepOptions options) {
  options.other = session_.picture().selectedObject.value_or(0);
  const auto pinned = lab_.pinned();
  if (!pinned) return;
  lastSweep_ = options;
  start(LabState::Work::Sweep, [this, pinned, options](const Progress& progress, const std::stop_token& stop) {
    // With a reference of its own: an outside policy's is dropped when the scene is pinned again.
    const Policy& policy = *pinned->policy;
    const auto series = std::make_shared<const Series>(
        sweep(policy, *referenceFor(policy, *pinned->scene, stop), *pinned->scene, options, progress, stop));
    return [this, series] { state_.sweep = series; };
  });
}

void LabJobs::runCheck(bool thorough) {
  lab_.setOpen(true);
  const std::shared_ptr<const Scene> scene = lab_.ownReference();
  if (!scene) return;
  sceneName_ = session_.opened().name;
  CheckOptions options;
  if (thorough) options.pairs = CheckOptions::kThoroughPairs;
  start(LabState::Work::Check,
        [this, scene, options, policy = policy_](const Progress& progress, const std::stop_token& stop) {
          const auto check = std::make_shared<const Check>(Check::of(*policy, *scene, options, progress, stop));
          return [this, check] { state_.check = check; };
        });
}

void LabJobs::saveReport(const QString& path) {
  if (!state_.check) return;
  start(LabState::Work::Report, [this, path, name = sceneName_, check = state_.check, policy = session_.policy()](
                                    const Progress&, const std::stop_token& stop) {
    writeReport(path.toStdString(), {*check, name, policy}, stop);
    return [this, path] { state_.workNote = "Saved " + path.toStdString(); };
  });
}

void LabJobs::cancel() {
  worker_.cancel();
  state_ = {.workNote = "Cancelled", .sweep = state_.sweep, .check = state_.check};
  changed_();
}

void LabJobs::forget() {
  worker_.cancel();
  state_ = {};
  lastSweep_.reset();
  changed_();
}

}  // namespace fourtran
