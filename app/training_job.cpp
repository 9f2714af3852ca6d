#include "app/training_job.h"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

#include "model/base/statistics.h"
#include "model/io/checkpoint_file.h"
#include "model/policy/fourier_transporter.h"
#include "model/teach/taught_task.h"
#include "widgets/background.h"
#include "widgets/dialogs.h"

namespace fourtran {
namespace {

constexpr int kStepsPerSample = 10;

/// The field changes most at first. Later, drawing it would only take the cores.
bool isShownAt(int step) {
  return step % (step <= 100 ? 20 : step <= 500 ? 100 : 250) == 0;
}

Path newCheckpointPath() {
  const QString folder = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/fourtran/taught";
  QDir().mkpath(folder);
  return (folder + QDateTime::currentDateTime().toString("'/taught-'yyyyMMdd-HHmmsszzz'.safetensors'")).toStdString();
}

}  // namespace

TrainingJob::TrainingJob(Session& session, QWidget& window, std::function<void()> changed)
    : session_(session), window_(window), changed_(std::move(changed)) {}

void TrainingJob::report(const std::stop_token& stop, std::function<void()> show) {
  const auto unlessCancelled = [this, stop, show = std::move(show)] {
    if (stop.stop_requested()) return;
    show();
    changed_();
  };
  QMetaObject::invokeMethod(this, unlessCancelled, Qt::QueuedConnection);
}

void TrainingJob::adopt(const NamedPolicy& policy, int step) {
  const NamedPolicy old = std::exchange(latest_, policy);
  state_.trained = true;
  std::exchange(adoptedStep_, step) > 0 ? session_.improve(old.policy, policy) : session_.setPolicy(policy);
}

void TrainingJob::train(Run wanted, bool carryOn, const Path& path, const std::stop_token& stop) {
  const Trainer* earlier = carryOn ? run_.trainer.get() : nullptr;
  const bool resumes = earlier != nullptr && !earlier->finished() && wanted.steps == run_.steps &&
                       wanted.variesObject == run_.variesObject;
  if (!resumes) {
    Recipe recipe{.variesObject = wanted.variesObject};
    if (earlier != nullptr && earlier->finished()) recipe.steps /= 2;
    wanted.trainer = std::make_shared<Trainer>(
        demonstrationsOf(wanted.steps, std::array{Sensing::Cameras, Sensing::Whole}), recipe, earlier);
    throwIfStopped(stop);
    run_ = std::move(wanted);
  }
  Trainer& trainer = *run_.trainer;
  report(stop, [this, resumes, done = trainer.stepsTaken(), total = trainer.totalSteps()] {
    if (!resumes) state_.losses.clear();
    state_.done = done;
    state_.total = total;
  });
  while (!trainer.finished()) {
    throwIfStopped(stop);
    const Trainer::Losses losses = trainer.advance(kStepsPerSample);
    std::optional<NamedPolicy> policy;
    if (isShownAt(trainer.stepsTaken()) || trainer.finished()) {
      Checkpoint checkpoint = trainer.checkpoint();
      checkpoint.command =
          std::format("the Teach panel: {} steps on {} demonstrations", trainer.stepsTaken(), run_.steps.size());
      writeCheckpoint(path, checkpoint);
      policy = {path.string(), makeFourierTransporter(checkpoint), {}, Fault::None};
    }
    report(stop, [this, sample = LossSample{trainer.stepsTaken(), losses}, policy] {
      state_.losses.push_back(sample);
      state_.done = sample.step;
      state_.note = std::format("Step {} of {}", state_.done, state_.total);
      if (policy) adopt(*policy, sample.step);
    });
  }
}

void TrainingJob::start(bool carryOn, bool variesObject) {
  if (state_.running || session_.taught().empty()) return;
  state_.running = true;
  state_.note = "Observing the demonstrations…";
  adoptedStep_ = state_.done = 0;
  const auto work = [this, wanted = Run{{}, session_.taught(), variesObject}, carryOn,
                     path = newCheckpointPath()](const std::stop_token& stop) {
    const Stopwatch stopwatch;
    train(wanted, carryOn, path, stop);
    return stopwatch.milliseconds() / 1000;
  };
  inBackground(worker_, this, work, [this](double seconds, const std::string& problem) {
    state_.running = false;
    state_.note = problem.empty() ? std::format("Trained in {:.0f} s. Shuffle, and see whether it follows.", seconds)
                                  : "It failed: " + problem + '.';
    // Undo, or another scene, may have put another policy in the run's place.
    if (problem.empty() && session_.policy().policy != latest_.policy) {
      if (stepsFor(session_.picture().scene, session_.taught()).empty()) {
        state_.note = "Trained, but not in use in this scene. Save it to keep it.";
      } else {
        session_.setPolicy(latest_);
      }
    }
    changed_();
  });
  changed_();
}

void TrainingJob::cancel() {
  worker_.cancel();
  state_.running = false;
  state_.note =
      adoptedStep_ > 0 ? std::format("Cancelled. The weights are those of step {}.", adoptedStep_) : "Cancelled.";
  changed_();
}

void TrainingJob::saveCheckpoint() {
  const QString path =
      askWhereToSave(&window_, "Save the checkpoint", "Checkpoints (*.safetensors)", "taught.safetensors");
  if (path.isEmpty()) return;
  try {
    writeCheckpoint(path.toStdString(), readCheckpoint(latest_.name));
  } catch (const InputError& error) {
    showFailure(&window_, "Could not save the checkpoint.", error.what());
    return;
  }
  latest_.name = std::filesystem::absolute(path.toStdString()).string();
  session_.improve(latest_.policy, latest_);
  state_.note = "Saved " + latest_.name;
  changed_();
}

}  // namespace fourtran
