#include "app/studio.h"

#include <QApplication>
#include <QIcon>

#include "app/qt_application.h"
#include "model/tasks/catalogue.h"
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
      window_(intents_, taskNames(), [this] { return files_.mayLeave(); }),
      inspector_(session_, options, [this] { display(); }),
      lab_(session_, [this] { display(); }),
      labJobs_(
          session_, lab_, [this] { display(); }, [this] { displayProgress(); }),
      files_(session_, window_, settings, options),
      steps_(session_, window_),
      policies_(session_, window_, settings, options) {
  connectIntents();
  connectLab();
  QObject::connect(&session_, &Session::replaced, &window_, [this] { window_.frameScene(); });
  window_.restoreGeometry(settings_.value("geometry").toByteArray());
  window_.restoreState(settings_.value("docks").toByteArray());
  window_.showOutput(false);
  inspector_.setTheme(settings_.value("theme") == "light" ? Theme::light() : Theme::dark());
  window_.frameScene();
}

Studio::~Studio() {
  settings_.setValue("geometry", window_.saveGeometry());
  settings_.setValue("docks", window_.saveLayout());
  settings_.setValue("theme", inspector_.picture().theme == Theme::light() ? "light" : "dark");
}

void Studio::display() {
  picture_ = inspector_.picture();
  document_ = session_.documentState();
  lab_.follow(picture_, document_.lab);
  labJobs_.describe(document_.lab);
  window_.display(picture_, document_);
}

void Studio::displayProgress() {
  labJobs_.describe(document_.lab);
  window_.lab().display(picture_, document_.lab);
}

void Studio::connectLab() {
  const auto toLab = [this](auto intent, auto method) { QObject::connect(&intents_, intent, &lab_, method); };
  toLab(&Intents::moveObject, &Lab::moveObject);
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
  request.served = !command.empty();
  if (request.served) policies_.serve(QString::fromStdString(command));
  files_.load(request);
}

void Studio::connectIntents() {
  const auto toSession = [this](auto intent, auto method) { QObject::connect(&intents_, intent, &session_, method); };
  toSession(&Intents::undo, &Session::undo);
  toSession(&Intents::redo, &Session::redo);
  toSession(&Intents::selectObject, &Session::selectObject);
  toSession(&Intents::removeObject, &Session::removeObject);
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
    const Task* task = opened.task ? opened.task : findTask(session_.policy().name);
    files_.openEpisode(task ? *task : bundledTasks().front(), opened.seed ? *opened.seed + 1 : 0);
  });
}

int runStudio(const FileFlow::Request& request, const std::string& command, const RunOptions& options) {
  for (const std::string& file : request.names) {
    if (file.find_first_of("./:") == std::string::npos && !findTask(file) && !isOnDisk(file)) {
      throw InputError(std::format("\"{}\" is neither a subcommand nor a file; see --help", file));
    }
  }
  if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
    throw InputError("there is no display to open the window on; `fourtran render` draws without one");
  }
  MainWindow::prepareOpenGl();
  const QtApplication<QApplication> application;
  QApplication::setWindowIcon(QIcon(":/icons/fourtran.svg"));
  QSettings settings("fourtran", "studio");
  // The task would only flash by, and keep the memory that its answer took.
  Studio studio(settings, options, request.names.empty() ? Studio::Start::OnTask : Studio::Start::Empty);
  studio.window().show();
  studio.start(request, command);
  return QApplication::exec();
}

}  // namespace fourtran
