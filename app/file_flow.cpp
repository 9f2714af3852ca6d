#include "app/file_flow.h"

#include <QFileInfo>
#include <QtConcurrentRun>

#include "model/io/geometry_file.h"
#include "widgets/dialogs.h"
#include "widgets/main_window.h"

namespace fourtran {
namespace {

constexpr const char* kRecentKey = "recentFiles";

}  // namespace

struct FileFlow::Loaded {
  std::optional<OpenedScene> scene;
  bool isWholeScene = false;
  std::optional<NamedPolicy> policy;
  /// If there is a scene as well, only the checkpoint that it names could not be read.
  QString failure;
  std::optional<Path> oversized;
};

FileFlow::FileFlow(Session& session, MainWindow& window, QSettings& settings)
    : session_(session), window_(window), settings_(settings) {
  window_.menus().setRecentFiles(settings_.value(kRecentKey).toStringList());
}

FileFlow::Loaded FileFlow::read(const QStringList& names, OpenedScene base, const std::set<Path>& inMillimetres) {
  Loaded loaded;
  try {
    std::vector<std::string> parts;
    for (const QString& text : names) {
      const std::string name = text.toStdString();
      if (!namesScene(name) && kindOf(name) == FileKind::Checkpoint) {
        loaded.policy = loadPolicy(name);
      } else {
        parts.push_back(name);
      }
    }
    loaded.isWholeScene = std::ranges::any_of(parts, namesScene);
    if (!parts.empty()) loaded.scene = openScene(parts, std::move(base), inMillimetres);
    if (loaded.isWholeScene && loaded.scene && !loaded.policy && !loaded.scene->checkpoint.empty()) {
      loaded.policy = loadPolicy(loaded.scene->checkpoint);
    }
  } catch (const OversizedError& error) {
    loaded.failure = error.what();
    if (!inMillimetres.contains(error.path())) loaded.oversized = error.path();
  } catch (const std::exception& error) {
    loaded.failure = error.what();
  }
  return loaded;
}

void FileFlow::load(const QStringList& names, Into into, const std::set<Path>& inMillimetres) {
  if (names.isEmpty()) return;
  const int ticket = ++ticket_;
  const bool adding = into == Into::OpenScene;
  window_.showBusy("Reading " + QFileInfo(names.front()).fileName() + "…", [this] { stopLoading(); });
  const std::uint64_t revision = session_.revision();
  QtConcurrent::run(read, names, adding ? session_.opened() : OpenedScene(), inMillimetres)
      .then(this, [=, this](const Loaded& loaded) {
        if (ticket != ticket_) return;
        stopLoading();
        if (loaded.oversized) {
          std::set<Path> more = inMillimetres;
          more.insert(*loaded.oversized);
          if (askWhetherMillimetres(&window_, loaded.failure)) load(names, into, more);
        } else if (!loaded.failure.isEmpty() && !loaded.scene) {
          showFailure(&window_, "Could not open the file. The scene is as it was.", loaded.failure);
        } else if (adding && revision != session_.revision()) {
          // The scene was edited meanwhile, and the objects were added to the old one.
          load(names, into, inMillimetres);
        } else {
          for (const QString& name : names) remember(name);
          apply(loaded, adding);
        }
      });
}

void FileFlow::apply(Loaded loaded, bool adding) {
  if (loaded.scene && (loaded.isWholeScene || !adding)) {
    if (!mayReplace()) return;
    session_.replace(std::move(*loaded.scene), loaded.policy.value_or(session_.policy()));
    if (!loaded.failure.isEmpty()) {
      showFailure(&window_, "The scene is open, but not with the checkpoint that it names.", loaded.failure);
    }
    return;
  }
  if (loaded.policy) session_.setPolicy(*loaded.policy);
  if (loaded.scene) session_.addObjects(std::move(loaded.scene->scene));
}

void FileFlow::stopLoading() {
  ++ticket_;
  window_.showBusy({});
}

void FileFlow::openEpisode(const Task& task, std::optional<std::uint64_t> seed) {
  if (!mayReplace()) return;
  stopLoading();
  // Another scene of the same task keeps the checkpoint that is being looked at.
  const bool sameTask = session_.opened().task == &task;
  session_.replace(fourtran::openEpisode(task, seed), sameTask ? session_.policy() : loadPolicy(task.name));
}

bool FileFlow::mayReplace() {
  // Playing with a task's scene is not work to be asked about each time, and Undo brings it back.
  const OpenedScene opened = session_.opened();
  const auto isFromFile = [](const SceneObject& object) { return std::holds_alternative<GeometryFile>(object.source); };
  return (opened.path.empty() && std::ranges::none_of(opened.scene.objects, isFromFile)) || mayLeave();
}

bool FileFlow::mayLeave() {
  if (!session_.documentState().modified) return true;
  const UnsavedChoice choice = askAboutUnsaved(&window_);
  return choice == UnsavedChoice::Discard || (choice == UnsavedChoice::Save && save());
}

bool FileFlow::save() {
  const Path path = session_.opened().path;
  return path.empty() ? saveAs() : saveTo(QString::fromStdString(path.string()));
}

bool FileFlow::saveAs() {
  const Path path = session_.opened().path;
  const QString chosen = askWhereToSave(&window_, path.empty() ? "scene.json" : QString::fromStdString(path.string()));
  return !chosen.isEmpty() && saveTo(chosen);
}

bool FileFlow::saveTo(const QString& path) {
  try {
    session_.saveAs(path.toStdString());
  } catch (const std::exception& error) {
    showFailure(&window_, "Could not save the scene.", error.what());
    return false;
  }
  remember(path);
  return true;
}

void FileFlow::remember(const QString& path) {
  const QFileInfo file(path);
  if (!file.exists()) return;
  QStringList recent = settings_.value(kRecentKey).toStringList();
  recent.removeAll(file.absoluteFilePath());
  recent = QStringList{file.absoluteFilePath()} + recent.mid(0, 9);
  settings_.setValue(kRecentKey, recent);
  window_.menus().setRecentFiles(recent);
}

}  // namespace fourtran
