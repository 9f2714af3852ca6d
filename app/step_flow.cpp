#include "app/step_flow.h"

#include "widgets/background.h"
#include "widgets/main_window.h"
#include "widgets/step_bar.h"

namespace fourtran {

StepFlow::StepFlow(Session& session, MainWindow& window) : session_(session), window_(window) {
  watch_.setInterval(400);
  connect(&watch_, &QTimer::timeout, this, &StepFlow::look);
  connect(&session_, &Session::replaced, this, [this] {
    reader_.cancel();
    window_.stepBar().showProblem({});
  });
  watch_.start();
}

void StepFlow::setWatching(bool watching) {
  watching ? watch_.start() : watch_.stop();
}

void StepFlow::showStep(int index) {
  Recording wanted = session_.recording();
  if (index < 0 || index >= countOf(wanted.steps)) return;
  wanted.index = index;
  wanted.reading.frame.reset();
  show(wanted);
}

void StepFlow::showFrame(int frame) {
  Reading reading = session_.recording().reading;
  reading.frame = frame;
  reread(reading);
}

void StepFlow::reread(const Reading& reading) {
  Recording wanted = session_.recording();
  wanted.reading = reading;
  if (!wanted.steps.empty()) show(wanted);
}

void StepFlow::show(const Recording& wanted) {
  const auto read = [wanted, others = withoutStep(session_.opened())](const std::stop_token& stop) {
    Loaded loaded{others, wanted};
    readShownStep(loaded.recording, *loaded.scene, stop);
    return std::optional(loaded);
  };
  inBackground(reader_, this, read, std::bind_front(&StepFlow::apply, this));
}

void StepFlow::look() {
  if (session_.recording().steps.empty() || reader_.busyMilliseconds()) return;
  const auto read = [shown = session_.recording(), others = withoutStep(session_.opened()),
                     lastSeen = lastSeen_](const std::stop_token& stop) -> std::optional<Loaded> {
    const std::size_t stamp = stampOf(shown.path);
    if (lastSeen->exchange(stamp) == stamp || stamp == shown.stamp) return {};
    Loaded loaded{.recording = relisted(shown)};
    if (loaded.recording.shown() != shown.shown() || stampOf(shown.shown().path) != shown.stepStamp) {
      readShownStep(loaded.recording, loaded.scene.emplace(others), stop);
    }
    return loaded;
  };
  inBackground(reader_, this, read,
               [this, revision = session_.revision()](const auto& loaded, const std::string& problem) {
                 // If the user has moved to another step meanwhile, this is about the old one, so it looks again.
                 const bool outdated = loaded && !loaded->scene && revision != session_.revision();
                 outdated ? lastSeen_->store(0) : apply(loaded, problem);
               });
}

void StepFlow::apply(const std::optional<Loaded>& loaded, const std::string& problem) {
  if (!loaded && problem.empty()) return;
  window_.stepBar().showProblem(QString::fromStdString(problem));
  if (!loaded || loaded->recording.path != session_.recording().path) return;
  if (!loaded->scene) {
    session_.relist(loaded->recording);
    return;
  }
  // The other objects may have been moved while it was read.
  Scene scene = withoutStep(session_.opened());
  if (scene.objects.empty())
    scene = {{}, loaded->scene->lattice, loaded->scene->support, scene.sensing, scene.noiseSeed};
  std::ranges::copy_if(loaded->scene->objects, std::back_inserter(scene.objects),
                       [&](const SceneObject& object) { return loaded->recording.owns(object); });
  session_.showStep(std::move(scene), loaded->recording);
}

}  // namespace fourtran
