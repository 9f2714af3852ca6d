#include "app/file_flow.h"

#include <QDir>
#include <QFileInfo>
#include <QtConcurrentRun>

#include "model/io/file_kind.h"
#include "model/io/geometry_file.h"
#include "model/tasks/catalogue.h"
#include "widgets/dialogs.h"
#include "widgets/main_window.h"
#include "widgets/reading_dialogs.h"

namespace fourtran {
namespace {

constexpr const char* kRecentKey = "recentFiles";

bool namesPolicy(const std::string& name) {
  if (namesScene(name)) return false;
  const FileKind kind = kindOf(enclosingData(name));
  return kind == FileKind::Checkpoint || kind == FileKind::Export;
}

bool isEmptyFolder(const Path& path) {
  return isFolder(path) && stampOf(path) == 0;
}

/// A run's folder is often opened before its first epoch has ended.
void awaitFirstFile(const Path& path, const std::stop_token& stop) {
  if (!isEmptyFolder(path)) return;
  for (std::size_t seen = 0; isFolder(path) && (seen == 0 || seen != stampOf(path));) {
    throwIfStopped(stop);
    seen = stampOf(path);
    QThread::msleep(400);
  }
}

QString fileNameOf(const std::string& name) {
  return QFileInfo(QDir::cleanPath(QString::fromStdString(name))).fileName();
}

}  // namespace

struct FileFlow::Loaded {
  std::optional<OpenedScene> scene;
  bool isWholeScene = false;
  std::optional<NamedPolicy> policy;
  /// Whether the user gave the policy, rather than the scene.
  bool policyGiven = false;
  /// An exported model that has not been run, since the user must be asked first.
  std::string code;
  /// If there is a scene as well, only the checkpoint could not be read.
  QString failure;
  std::optional<Ambiguity> ambiguity;
  QString label;
};

FileFlow::FileFlow(Session& session, const Viewer& viewer, MainWindow& window, QSettings& settings, RunOptions options)
    : session_(session), viewer_(viewer), window_(window), settings_(settings), options_(std::move(options)) {
  window_.menus().setRecentFiles(settings_.value(kRecentKey).toStringList());
}

FileFlow::Loaded FileFlow::read(const Request& request, const OpenedScene& base, const RunOptions& options,
                                bool keepPolicy, const std::stop_token& stop) {
  Loaded loaded;
  std::vector<std::string> parts;
  std::string policy = request.checkpoint;
  for (const std::string& name : request.names) {
    awaitFirstFile(name, stop);
    if (!namesPolicy(name)) {
      parts.push_back(name);
    } else if (!std::exchange(policy, name).empty()) {
      throw InputError("only one checkpoint can be open at a time");
    }
  }
  const auto loadUnlessCode = [&](const std::string& name, Fault fault) {
    if (name != request.checkpoint && isCode(name)) {
      loaded.code = name;
    } else {
      loaded.policy = loadPolicy(name, options, fault);
    }
  };
  loaded.policyGiven = !policy.empty();
  if (loaded.policyGiven) loadUnlessCode(policy, Fault::None);
  loaded.policyGiven = loaded.policyGiven || request.served;
  if (parts.empty()) return loaded;

  const OpenedScene& scene = loaded.scene.emplace(openScene(parts, request.options, base, stop));
  loaded.label = "add “" + fileNameOf(parts.back()) + "”";
  // A step that brings its own observation does not join the open scene.
  const bool isNewRecording = !scene.recording.steps.empty() && scene.recording.path != base.recording.path;
  loaded.isWholeScene =
      std::ranges::any_of(parts, namesScene) || (isNewRecording && withoutStep(scene).objects.empty());
  if (loaded.isWholeScene && scene.reference && scene.checkpoint.empty() && !loaded.policyGiven && !keepPolicy) {
    loaded.failure =
        "It was checked with a Python command, which no file holds. Until you choose Policy ▸ Connect to Python, the "
        "answers are another policy's.";
  }
  try {
    if (loaded.isWholeScene && !loaded.policyGiven && !keepPolicy && !scene.checkpoint.empty())
      loadUnlessCode(scene.checkpoint, scene.fault);
  } catch (const InputError& error) {
    loaded.failure = error.what();
  }
  return loaded;
}

void FileFlow::readInBackground(const std::string& name, std::function<Loaded(const std::stop_token&)> work,
                                std::function<void(const Loaded&)> done) {
  stopLoading();
  window_.reading().display((isEmptyFolder(name) ? "Waiting for a file in " : "Reading ") + fileNameOf(name) + "…",
                            [this] { stopLoading(); });
  const std::stop_token stop = loading_.get_token();
  QtConcurrent::run([work = std::move(work), stop]() -> Loaded {
    try {
      return work(stop);
    } catch (const Ambiguity& ambiguity) {
      return {.ambiguity = ambiguity};
    } catch (const std::exception& error) {
      return {.failure = error.what()};
    }
  }).then(this, [this, stop, done = std::move(done)](const Loaded& loaded) {
    if (stop.stop_requested()) return;
    window_.reading().display({});
    if (!loaded.failure.isEmpty() && !loaded.scene) {
      showFailure(&window_, "Could not open the file. The scene is as it was.", loaded.failure);
    } else {
      done(loaded);
    }
  });
}

void FileFlow::load(const QStringList& names, Into into) {
  Request request{.into = into};
  for (const QString& name : names) request.names.push_back(name.toStdString());
  load(request);
}

void FileFlow::load(const Request& request) {
  if (request.names.empty() && request.checkpoint.empty()) return;
  const bool adding = request.into == Into::OpenScene;
  // A command that the user started is not ended because a scene names a checkpoint.
  const bool keepPolicy = !session_.policy().command.empty();
  readInBackground(request.names.empty() ? request.checkpoint : request.names.front(),
                   std::bind_front(read, request, adding ? session_.opened() : OpenedScene(), options_, keepPolicy),
                   [this, request, adding, revision = session_.revision()](const Loaded& loaded) {
                     if (loaded.ambiguity) {
                       settle(*loaded.ambiguity, request);
                     } else if (adding && !loaded.isWholeScene && loaded.scene && revision != session_.revision()) {
                       // The scene was edited meanwhile, and the objects were added to the old one.
                       load(request);
                     } else {
                       for (const std::string& name : request.names) remember(QString::fromStdString(name));
                       apply(loaded, adding);
                     }
                   });
}

void FileFlow::settle(const Ambiguity& ambiguity, Request request) {
  const std::optional<std::string> answer = askQuestion(&window_, ambiguity);
  if (!answer) return;
  Reading reading = request.options.of(ambiguity.path());
  reading.*ambiguity.question().answer = *answer;
  request.options.readings[ambiguity.path()] = reading;
  load(request);
}

bool FileFlow::replaceWith(const OpenedScene& scene, const Loaded& loaded) {
  const bool losesBookmarks = scene.bookmarks && session_.bookmarks();
  if (!(losesBookmarks ? mayLeave() : mayReplace())) return false;
  const bool overridesField = loaded.policyGiven && !scene.recording.steps.empty();
  session_.replace(scene, loaded.policy.value_or(session_.policy()));
  if (overridesField && loaded.code.empty()) session_.setPolicy(session_.policy());
  if (scene.look) viewer_.restore(*scene.look);
  if (const std::string missing = unopenedBookmarks(scene); !missing.empty())
    showFailure(&window_, "The session is open, but not all its bookmarks. Saving keeps them.",
                QString::fromStdString(missing));
  if (!loaded.failure.isEmpty()) {
    showFailure(&window_, "The scene is open, but not with its own policy.", loaded.failure);
  }
  return true;
}

void FileFlow::apply(Loaded loaded, bool adding) {
  if (loaded.scene && (loaded.isWholeScene || !adding)) {
    if (!replaceWith(*loaded.scene, loaded)) return;
  } else {
    if (!loaded.scene && session_.isBlank()) openEpisode(bundledTasks().front(), {});
    if (loaded.policy) session_.setPolicy(*loaded.policy);
    if (loaded.scene) session_.amend(std::move(*loaded.scene), loaded.label);
  }
  if (!loaded.code.empty() && askWhetherToRun(&window_, QString::fromStdString(loaded.code)))
    load({.checkpoint = loaded.code});
}

void FileFlow::show(const OpenedScene& scene) {
  stopLoading();
  NamedPolicy policy = session_.policy();
  const bool keepPolicy = !policy.command.empty() || scene.checkpoint.empty() ||
                          (policy.name == scene.checkpoint && policy.planted() == scene.fault);
  bool isUnasked = false;
  try {
    isUnasked = !keepPolicy && isCode(scene.checkpoint);
    if (!keepPolicy && !isUnasked) policy = loadPolicy(scene.checkpoint, options_, scene.fault);
  } catch (const InputError& error) {
    showFailure(&window_, "The scene is open, but not with its own policy.", error.what());
  }
  session_.isOnDetour() ? session_.visit(scene, policy) : session_.replace(scene, policy);
  if (scene.look) viewer_.restore(*scene.look);
  if (isUnasked && askWhetherToRun(&window_, QString::fromStdString(scene.checkpoint)))
    load({.checkpoint = scene.checkpoint});
}

void FileFlow::reimport(int object, const QString& unit, const QString& up) {
  OpenedScene opened = session_.opened();
  const SceneObject old = opened.scene.objects.at(object);
  GeometryFile source = std::get<GeometryFile>(old.source);
  source.reading.unit = unit.toStdString();
  source.reading.up = up.toStdString();
  // The other steps are most likely like this one.
  if (opened.recording.owns(old)) opened.recording.reading = source.reading;
  opened.scene.objects.erase(opened.scene.objects.begin() + object);
  const auto work = [=](const std::stop_token&) {
    Loaded loaded{.scene = opened};
    std::vector<SceneObject>& objects = loaded.scene->scene.objects;
    addGeometryFile(loaded.scene->scene, source, opened.recording.owns(old) ? Siting::OwnFrame : Siting::Free);
    objects.back().name = old.name;
    std::rotate(objects.begin() + object, objects.end() - 1, objects.end());
    return loaded;
  };
  readInBackground(source.path, work, [this, revision = session_.revision()](const Loaded& loaded) {
    if (!loaded.scene || revision != session_.revision()) return;
    session_.amend(*loaded.scene, "change of unit or up axis");
    window_.frameScene();
  });
}

void FileFlow::stopLoading() {
  std::exchange(loading_, {}).request_stop();
  window_.reading().display({});
}

void FileFlow::openEpisode(const Task& task, std::optional<std::uint64_t> seed) {
  if (!mayReplace()) return;
  stopLoading();
  // Another scene of the same task keeps the checkpoint that is being looked at, and any scene keeps a command.
  const bool keepPolicy = session_.opened().task == &task || !session_.policy().command.empty();
  session_.replace(fourtran::openEpisode(task, seed), keepPolicy ? session_.policy() : loadPolicy(task.name));
}

bool FileFlow::mayReplace() {
  // Playing with a task's scene is not work to be asked about each time, and Undo brings it back.
  const OpenedScene opened = session_.own({});
  const auto isFromFile = [](const SceneObject& object) { return std::holds_alternative<GeometryFile>(object.source); };
  return !session_.hasChangedScene() ||
         (opened.path.empty() && std::ranges::none_of(opened.scene.objects, isFromFile)) || mayLeave();
}

bool FileFlow::mayLeave() {
  if (!session_.documentState().modified) return true;
  const UnsavedChoice choice =
      askAboutUnsaved(&window_, "Unsaved session", "The session has changes that are not saved.");
  return choice == UnsavedChoice::Discard || (choice == UnsavedChoice::Save && save());
}

bool FileFlow::save() {
  const Path path = session_.own({}).path;
  return path.empty() ? saveAs() : saveTo(QString::fromStdString(path.string()));
}

bool FileFlow::saveAs() {
  const Path path = session_.own({}).path;
  const QString chosen = askWhereToSave(&window_, "Save the session", "Sessions (*.json)",
                                        path.empty() ? "session.json" : QString::fromStdString(path.string()));
  return !chosen.isEmpty() && saveTo(chosen);
}

bool FileFlow::saveTo(const QString& path) {
  try {
    if (extensionOf(path.toStdString()) != ".json")
      throw FileError(path.toStdString(), "a session is saved as .json. Share ▸ Pack the session writes a pack");
    session_.saveAs(path.toStdString(), viewer_.look());
  } catch (const std::exception& error) {
    showFailure(&window_, "Could not save the session.", error.what());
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
