#include "app/studio.h"

#include <QFileInfo>

#include "model/tasks/catalogue.h"
#include "model/teach/taught_task.h"
#include "widgets/dialogs.h"
#include "widgets/lab/lab_panel.h"

namespace fourtran {
namespace {

QStringList taskNames() {
  QStringList names;
  for (const Task& task : bundledTasks()) names << QString::fromStdString(task.name);
  return names;
}

}  // namespace

Studio::Studio(QSettings& settings, const RunOptions& options, Start start)
    : settings_(settings),
      session_(start == Start::Empty ? OpenedScene() : openEpisode(bundledTasks().front()),
               loadPolicy(bundledTasks().front().name)),
      window_(intents_, taskNames(), [this] { return mayClose(); }),
      inspector_(session_, options, [this] { display(); }),
      lab_(session_, [this] { display(); }),
      labJobs_(
          session_, lab_, [this] { display(); }, [this] { displayProgress(); }),
      teacher_(
          session_, window_, [this] { display(); }, [this] { return files_.mayReplace(); }),
      training_(session_, window_, [this] { displayProgress(); }),
      evaluator_(
          session_, [this] { displayProgress(); }, [this] { return files_.mayReplace(); }),
      viewer_(session_, inspector_, lab_, window_),
      files_(session_, viewer_, window_, settings, options),
      steps_(session_, window_),
      player_(session_, {[this] { return subject(); }, [this] { display(); },
                         [this] { window_.displayViews(player_.shown(picture_), document_); },
                         [this](const std::string& problem) {
                           showFailure(&window_, "Could not play the rollout.", QString::fromStdString(problem));
                         }}),
      presenter_({session_, inspector_, lab_, viewer_, files_, player_, window_}, [this] { display(); }),
      sharer_(window_, [this] { display(); }),
      recovery_(session_, viewer_, files_, window_, QFileInfo(settings.fileName()).path() + "/unsaved"),
      policies_(session_, window_, settings, options) {
  connectIntents();
  connectLab();
  connectLearning();
  connectShowing();
  QObject::connect(&session_, &Session::replaced, &window_, [this] { window_.frameScene(); });
  window_.restoreGeometry(settings_.value("geometry").toByteArray());
  window_.restoreState(settings_.value("docks").toByteArray());
  window_.showOutput(false);
  inspector_.setTheme(settings_.value("theme") == "light" ? Theme::light() : Theme::dark());
  window_.frameScene();
}

Studio::~Studio() {
  settings_.setValue("docks", window_.closePanelsAndSaveLayout());
  settings_.setValue("geometry", window_.saveGeometry());
  settings_.setValue("theme", inspector_.picture().theme == Theme::light() ? "light" : "dark");
}

bool Studio::mayClose() {
  const char* running = sharer_.isBusy()            ? "A file is still being written."
                        : training_.state().running ? "The training has not finished."
                                                    : nullptr;
  if (running != nullptr && !askWhetherToAbandon(&window_, running)) return false;
  presenter_.setPresenting(false);
  return teacher_.mayLeave() && files_.mayLeave();
}

void Studio::display() {
  picture_ = inspector_.picture();
  document_ = session_.documentState();
  lab_.follow(picture_, document_.lab);
  labJobs_.describe(document_.lab);
  // The lab may have been opened from anywhere.
  if (picture_.lab.open || presenter_.isPresenting()) panel_ = LearnPanel::None;
  document_.panel = panel_;
  teacher_.follow(picture_, document_.teach, panel_ == LearnPanel::Teach);
  evaluator_.follow(picture_);
  document_.training = training_.state();
  document_.evaluation = evaluator_.state();
  presenter_.follow(picture_, document_.show, document_.lab.spinning);
  document_.show.playing = player_.isPlaying();
  document_.show.sharing = sharer_.isBusy();
  document_.show.note = sharer_.note();
  window_.display(picture_, player_.shown(picture_), document_);
}

Subject Studio::subject() const {
  Picture picture = inspector_.picture();
  picture.lab = picture_.lab;
  const SweepOptions turn{.mover = picture.lab.open ? document_.lab.mover : Mover::Picked,
                          .other = picture.selectedObject.value_or(0)};
  return {picture, session_.whole(viewer_.look()), picture.saved ? nullptr : session_.policy().policy,
          labJobs_.lastSweep().value_or(turn)};
}

void Studio::connectShowing() {
  const auto on = [this](auto intent, auto action) { QObject::connect(&intents_, intent, &presenter_, action); };
  on(&Intents::setPresenting, &Presenter::setPresenting);
  on(&Intents::startTour, &Presenter::startTour);
  on(&Intents::advance, &Presenter::advance);
  on(&Intents::resetPresentation, &Presenter::reset);
  on(&Intents::addBookmark, &Presenter::addBookmark);
  on(&Intents::goToBookmark, &Presenter::goToBookmark);
  on(&Intents::removeBookmark, &Presenter::removeBookmark);
  // The presenter's click takes the object from whatever is turning it.
  const auto takeOver = [this] {
    if (presenter_.isPresenting() && document_.lab.spinning) lab_.setSpinning(false);
  };
  on(&Intents::selectObject, takeOver);
  on(&Intents::selectVoxel, takeOver);
  on(&Intents::setPlaying, [this](bool playing) {
    if (!playing) return player_.stop();
    lab_.setSpinning(false);
    player_.play();
  });
  on(&Intents::share, [this](Shared what, const QString& path, const QSize& size) {
    Subject shared = subject();
    if (what == Shared::Pack) shared.session = session_.own(viewer_.look());
    sharer_.start(what, path, size, shared);
  });
}

void Studio::displayProgress() {
  labJobs_.describe(document_.lab);
  document_.training = training_.state();
  document_.evaluation = evaluator_.state();
  if (picture_.lab.open) window_.lab().display(picture_, document_.lab);
  window_.displayProgress(document_);
}

void Studio::showPanel(LearnPanel panel) {
  if (panel != LearnPanel::None) presenter_.setPresenting(false);
  if (panel != LearnPanel::None && picture_.lab.open) lab_.setOpen(false);
  const bool begins = std::exchange(panel_, panel) != panel && (session_.draft() || session_.taught().empty());
  begins ? teacher_.setTool(Teaching::Grasp) : display();
}

void Studio::connectLearning() {
  const auto on = [this](auto intent, auto action) { QObject::connect(&intents_, intent, &teacher_, action); };
  // Whatever belongs to a panel opens it, so that its result shows.
  const auto in = [=, this]<class... Arguments>(LearnPanel panel, void (Intents::*intent)(Arguments...), auto action) {
    on(intent, [=, this](Arguments... arguments) {
      if (panel_ != panel) showPanel(panel);
      action(arguments...);
    });
  };
  on(&Intents::showPanel, [this](LearnPanel panel) { showPanel(panel); });
  on(&Intents::selectObject, [this](std::optional<int> object) {
    if (!teacher_.selectObject(object)) session_.selectObject(object);
  });
  on(&Intents::moveObject, [this](int object, const Pose& pose, Edit edit) {
    if (!teacher_.moveObject(object, pose, edit)) lab_.moveObject(object, pose, edit);
  });
  on(&Intents::removeObject, [this](int object) {
    if (!teacher_.removeObject(object)) session_.removeObject(object);
  });
  in(LearnPanel::Teach, &Intents::setTeaching, [this](Teaching tool) { teacher_.setTool(tool); });
  in(LearnPanel::Teach, &Intents::correctAnswer, [this] { teacher_.correctAnswer(); });
  on(&Intents::pointAt, &Teacher::pointAt);
  on(&Intents::nudgeGrasp, &Teacher::nudgeGrasp);
  on(&Intents::lowerGoal, &Teacher::lowerGoal);
  on(&Intents::addDemonstration, &Teacher::add);
  on(&Intents::showDemonstration, [this](int index) {
    teacher_.show(index);
    window_.frameScene();
  });
  on(&Intents::removeDemonstration, &Teacher::remove);
  on(&Intents::saveDemonstrations, &Teacher::save);
  in(LearnPanel::Teach, &Intents::openDemonstrations, [this] { teacher_.open(); });
  on(&Intents::shuffleObjects, [this] {
    if (teacher_.shuffle()) window_.frameScene();
  });
  in(LearnPanel::Teach, &Intents::train, [this](bool carryOn, bool variesObject) {
    teacher_.setTool(Teaching::No);
    training_.start(carryOn, variesObject);
  });
  on(&Intents::cancelTraining, [this] { training_.cancel(); });
  on(&Intents::saveCheckpoint, [this] { training_.saveCheckpoint(); });
  in(LearnPanel::Evaluate, &Intents::evaluate, [this](const EvaluationPlan& plan) { evaluator_.start(plan); });
  on(&Intents::cancelEvaluation, [this] { evaluator_.cancel(); });
  on(&Intents::openFailure, [this](int failure) {
    const std::optional<Phase> phase = evaluator_.open(failure);
    if (!phase) return;
    inspector_.setPhase(*phase);
    display();
    window_.frameScene();
  });
}

void Studio::connectLab() {
  const auto toLab = [this](auto intent, auto method) { QObject::connect(&intents_, intent, &lab_, method); };
  toLab(&Intents::setLabOpen, &Lab::setOpen);
  toLab(&Intents::pinReference, &Lab::pin);
  toLab(&Intents::setMover, &Lab::setMover);
  toLab(&Intents::setSnapping, &Lab::setSnapping);
  toLab(&Intents::setSpinning, &Lab::setSpinning);
  toLab(&Intents::turnAtRandom, &Lab::turnAtRandom);
  toLab(&Intents::setCutting, &Lab::setCutting);
  toLab(&Intents::cutOut, &Lab::cutOut);
  toLab(&Intents::plantFault, [this](Fault fault) {
    try {
      session_.setPolicy(loadPolicy(session_.policy().name, {}, fault));
    } catch (const InputError& error) {
      showFailure(&window_, "Could not read the checkpoint again.", error.what());
    }
  });
  const auto toJobs = [this](auto intent, auto method) { QObject::connect(&intents_, intent, &labJobs_, method); };
  toJobs(&Intents::pinReference, &LabJobs::forget);
  toJobs(&Intents::runSweep, &LabJobs::runSweep);
  toJobs(&Intents::runCheck, &LabJobs::runCheck);
  toJobs(&Intents::cancelLabWork, &LabJobs::cancel);
  toJobs(&Intents::saveReport, &LabJobs::saveReport);
  // A check stages its scenes elsewhere, so the camera has to follow there and back.
  const auto framed = [this](const auto& move) {
    const bool wasStaged = lab_.isStaged();
    move();
    if (wasStaged || lab_.isStaged()) window_.frameScene();
  };
  toLab(&Intents::poseAs, [=, this](const Series& series, int trial) { framed([&] { lab_.poseAs(series, trial); }); });
  toLab(&Intents::backToReference, [=, this] { framed([this] { lab_.backToReference(); }); });
}

void Studio::start(FileFlow::Request request, const std::string& command) {
  if (recovery_.offer()) request = {};
  request.served = !command.empty();
  if (request.served) policies_.serve(QString::fromStdString(command));
  files_.load(request);
}

void Studio::connectIntents() {
  const auto toSession = [this](auto intent, auto method) { QObject::connect(&intents_, intent, &session_, method); };
  toSession(&Intents::undo, &Session::undo);
  toSession(&Intents::redo, &Session::redo);
  toSession(&Intents::setSensing, &Session::setSensing);
  toSession(&Intents::setLive, &Session::setLive);
  toSession(&Intents::step, &Session::step);
  toSession(&Intents::showSavedField, &Session::showSavedField);

  const auto toInspector = [this](auto intent, auto method) {
    QObject::connect(&intents_, intent, &inspector_, method);
  };
  toInspector(&Intents::setPhase, &Inspector::setPhase);
  toInspector(&Intents::setLayers, &Inspector::setLayers);
  toInspector(&Intents::setLens, &Inspector::setLens);
  toInspector(&Intents::setTheme, &Inspector::setTheme);
  toInspector(&Intents::selectVoxel, &Inspector::selectVoxel);
  toInspector(&Intents::preview, &Inspector::preview);
  toInspector(&Intents::choose, &Inspector::choose);
  toInspector(&Intents::followBest, &Inspector::followBest);
  toInspector(&Intents::pinVoxel, &Inspector::pinVoxel);
  toInspector(&Intents::compareWith, &Inspector::compareWith);
  toInspector(&Intents::stopComparing, &Inspector::stopComparing);

  QObject::connect(&intents_, &Intents::showStep, &steps_, &StepFlow::showStep);
  QObject::connect(&intents_, &Intents::showFrame, &steps_, &StepFlow::showFrame);
  QObject::connect(&intents_, &Intents::rereadField, &steps_, &StepFlow::reread);
  QObject::connect(&intents_, &Intents::setWatching, &steps_, &StepFlow::setWatching);
  QObject::connect(&intents_, &Intents::connectToPython, &policies_, &PolicyFlow::askAndServe);
  QObject::connect(&intents_, &Intents::restartCommand, &policies_, &PolicyFlow::restart);

  const auto on = [this](auto intent, auto action) { QObject::connect(&intents_, intent, &files_, action); };
  on(&Intents::save, &FileFlow::save);
  on(&Intents::saveAs, &FileFlow::saveAs);
  on(&Intents::open, [this](const QStringList& paths) { files_.load(paths, FileFlow::Into::NewScene); });
  on(&Intents::add, [this](const QStringList& paths) { files_.load(paths, FileFlow::Into::OpenScene); });
  on(&Intents::reimport, &FileFlow::reimport);
  on(&Intents::usePolicyFile, [this](const QString& path) { files_.load({.checkpoint = path.toStdString()}); });
  on(&Intents::openTask, [this](const QString& name) { files_.openEpisode(taskNamed(name.toStdString()), {}); });
  on(&Intents::useBundledCheckpoint,
     [this](const QString& name) { session_.setPolicy(loadPolicy(name.toStdString())); });
  on(&Intents::shuffle, [this] {
    const OpenedScene opened = session_.opened();
    // What is being taught has scenes of its own.
    if (!stepsFor(opened.scene, session_.taught()).empty() && teacher_.shuffle()) {
      window_.frameScene();
      return;
    }
    const Task* task = opened.task ? opened.task : findTask(session_.policy().name);
    files_.openEpisode(task ? *task : bundledTasks().front(), opened.seed ? *opened.seed + 1 : 0);
  });
}

}  // namespace fourtran
