#include "app/studio.h"

#include <QApplication>
#include <QIcon>

#include "app/qt_application.h"
#include "model/tasks/catalogue.h"
#include "widgets/viewport.h"

namespace fourtran {
namespace {

QStringList taskNames() {
  QStringList names;
  for (const Task& task : bundledTasks()) names << QString::fromStdString(task.name);
  return names;
}

}  // namespace

Studio::Studio(QSettings& settings)
    : settings_(settings),
      session_(openEpisode(bundledTasks().front()), loadPolicy(bundledTasks().front().name)),
      window_(intents_, taskNames(), [this] { return files_.mayLeave(); }),
      files_(session_, window_, settings) {
  connectIntents();
  QObject::connect(&session_, &Session::changed, &window_,
                   [this] { window_.display(session_.picture(), session_.documentState()); });
  QObject::connect(&session_, &Session::replaced, &window_, [this] { window_.viewport().frameScene(); });
  window_.restoreGeometry(settings_.value("geometry").toByteArray());
  window_.restoreState(settings_.value("docks").toByteArray());
  session_.setTheme(settings_.value("theme") == "light" ? Theme::light() : Theme::dark());
  window_.viewport().frameScene();
}

Studio::~Studio() {
  settings_.setValue("geometry", window_.saveGeometry());
  settings_.setValue("docks", window_.saveState());
  settings_.setValue("theme", session_.picture().theme == Theme::light() ? "light" : "dark");
}

void Studio::connectIntents() {
  const auto toSession = [this](auto intent, auto method) { QObject::connect(&intents_, intent, &session_, method); };
  toSession(&Intents::undo, &Session::undo);
  toSession(&Intents::redo, &Session::redo);
  toSession(&Intents::selectObject, &Session::selectObject);
  toSession(&Intents::moveObject, &Session::moveObject);
  toSession(&Intents::removeObject, &Session::removeObject);
  toSession(&Intents::setSensing, &Session::setSensing);
  toSession(&Intents::pinVoxel, &Session::pinVoxel);
  toSession(&Intents::setPhase, &Session::setPhase);
  toSession(&Intents::setLayers, &Session::setLayers);
  toSession(&Intents::setTheme, &Session::setTheme);
  toSession(&Intents::setLive, &Session::setLive);
  toSession(&Intents::step, &Session::step);

  const auto on = [this](auto intent, auto action) { QObject::connect(&intents_, intent, &files_, action); };
  on(&Intents::save, &FileFlow::save);
  on(&Intents::saveAs, &FileFlow::saveAs);
  on(&Intents::open, [this](const QStringList& paths) { files_.load(paths, FileFlow::Into::NewScene); });
  on(&Intents::add, [this](const QStringList& paths) { files_.load(paths, FileFlow::Into::OpenScene); });
  on(&Intents::openTask, [this](const QString& name) { files_.openEpisode(taskNamed(name.toStdString()), {}); });
  on(&Intents::useBundledCheckpoint,
     [this](const QString& name) { session_.setPolicy(loadPolicy(name.toStdString())); });
  on(&Intents::shuffle, [this] {
    const OpenedScene opened = session_.opened();
    const Task* task = opened.task ? opened.task : findTask(session_.policy().name);
    files_.openEpisode(task ? *task : bundledTasks().front(), opened.seed ? *opened.seed + 1 : 0);
  });
}

int runStudio(const std::vector<std::string>& files) {
  QStringList names;
  for (const std::string& file : files) {
    std::error_code ignored;
    if (file.find_first_of("./:") == std::string::npos && !findTask(file) && !std::filesystem::exists(file, ignored)) {
      throw InputError(std::format("\"{}\" is neither a subcommand nor a file; see --help", file));
    }
    names << QString::fromStdString(file);
  }
  if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
    throw InputError("there is no display to open the window on; `fourtran render` draws without one");
  }
  MainWindow::prepareOpenGl();
  const QtApplication<QApplication> application;
  QApplication::setWindowIcon(QIcon(":/icons/fourtran.svg"));
  QSettings settings("fourtran", "studio");
  Studio studio(settings);
  studio.window().show();
  Q_EMIT studio.intents().open(names);
  return QApplication::exec();
}

}  // namespace fourtran
