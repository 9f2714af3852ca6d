#include "app/training_job.h"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

#include "model/base/statistics.h"
#include "model/io/checkpoint_file.h"
#include "model/policy/fourier_transporter.h"
#include "model/tasks/catalogue.h"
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

Architecture architectureFor(const TaughtSteps& steps) {
  return arePlanar(steps) ? Architecture::planar() : Architecture();
}

Path newCheckpointPath() {
  const QString folder = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/fourtran/taught";
  QDir().mkpath(folder);
  return (folder + QDateTime::currentDateTime().toString("'/taught-'yyyyMMdd-HHmmsszzz'.safetensors'")).toStdString();
}

}  // namespace

TrainingJob::TrainingJob(Session& session, QWidget& window, std::function<void()> changed)
    : session_(session), window_(window), changed_(std::move(changed)) {}

const NamedPolicy& TrainingJob::toSave() const {
  const NamedPolicy& shown = session_.policy();
  return shown.fault && findTask(shown.name) == nullptr ? shown : latest_;
}

TrainState TrainingJob::state() const {
  TrainState state = state_;
  state.canCarryOn = session_.policy().fault.has_value();
  state.canSave = toSave().policy != nullptr;
  if (!state.running && !noted_.empty() && noted_ != session_.taught()) state.note.clear();
  return state;
}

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
  std::exchange(adoptedStep_, step) > 0 ? session_.improve(old.policy, policy) : session_.setPolicy(policy);
}

void TrainingJob::train(Run wanted, const NamedPolicy& start, const Path& path, const std::stop_token& stop) {
  const bool isOwn = std::ranges::count(run_.policies, start.policy) > 0;
  const bool resumes =
      isOwn && !run_.trainer->finished() && wanted.steps == run_.steps && wanted.variesObject == run_.variesObject;
  if (!resumes) {
    const std::optional<Checkpoint> earlier = start.policy ? std::optional(loadCheckpoint(start.name)) : std::nullopt;
    Recipe recipe = Recipe::of(earlier ? earlier->architecture : architectureFor(wanted.steps));
    recipe.variesObject = wanted.variesObject;
    if (earlier && (!isOwn || run_.trainer->finished())) recipe.steps /= 2;
    const std::array sensings{recipe.architecture.group->isPlanar() ? Sensing::TopDown : Sensing::Cameras,
                              Sensing::Whole};
    wanted.trainer = std::make_shared<Trainer>(demonstrationsOf(wanted.steps, sensings), recipe,
                                               earlier ? &earlier->weights : nullptr);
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
      run_.policies.push_back(policy->policy);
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
  noted_ = session_.taught();
  adoptedStep_ = state_.done = 0;
  const auto work = [this, wanted = Run{{}, session_.taught(), variesObject},
                     start = carryOn ? session_.policy() : NamedPolicy(),
                     path = newCheckpointPath()](const std::stop_token& stop) {
    const Stopwatch stopwatch;
    train(wanted, start, path, stop);
    return stopwatch.milliseconds() / 1000;
  };
  inBackground(worker_, this, work, [this](double seconds, const std::string& problem) {
    state_.running = false;
    state_.note = problem.empty() ? std::format("Trained in {:.0f} s. Shuffle, and see whether it follows.", seconds)
                                  : "It failed: " + problem + '.';
    // Undo, or another scene, may have put another policy in the run's place.
    if (problem.empty() && session_.policy().policy != latest_.policy) {
      if (stepsFor(session_.picture().scene, session_.taught()).empty()) {
        state_.note = "Trained on other objects than these. Save the weights to keep them.";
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
  NamedPolicy saved = toSave();
  const QString path = askWhereToSave(&window_, QString::fromStdString("Save the checkpoint " + saved.title()),
                                      "Checkpoints (*.safetensors)", "taught.safetensors");
  if (path.isEmpty()) return;
  try {
    writeCheckpoint(path.toStdString(), readCheckpoint(saved.name));
  } catch (const InputError& error) {
    showFailure(&window_, "Could not save the checkpoint.", error.what());
    return;
  }
  saved.name = std::filesystem::absolute(path.toStdString()).string();
  if (latest_.policy == saved.policy) latest_ = saved;
  state_.note = "Saved " + saved.name;
  noted_.clear();
  session_.improve(saved.policy, saved);
  changed_();
}

}  // namespace fourtran
