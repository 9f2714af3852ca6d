#include "app/recovery.h"

#include <QDateTime>
#include <QDir>
#include <QLocale>
#include <QUuid>

#include "model/teach/taught_files.h"
#include "widgets/dialogs.h"

namespace fourtran {
namespace {

constexpr const char* kKeptSession = "session.json";
/// The document's own name and path.
constexpr const char* kKeptOrigin = "origin.json";
constexpr const char* kKeptSteps = "demonstrations";

/// One that is taken over only if its process is gone, however old it is.
bool takeLock(QLockFile& lock) {
  lock.setStaleLockTime(0);
  return lock.tryLock();
}

void keepSteps(const Path& folder, const TaughtSteps& steps, const TaughtSteps& kept) {
  QDir().mkpath(folder.c_str());
  for (const auto& step : kept) {
    if (std::ranges::count(steps, step->name, &TaughtStep::name) > 0) continue;
    for (const char* extension : {".npz", ".json"}) QFile::remove(folder / (step->name + extension));
  }
  for (const auto& step : steps) {
    if (std::ranges::count(kept, step) == 0) writeTaughtSteps(folder, {step});
  }
}

}  // namespace

Recovery::Recovery(Session& session, const Viewer& viewer, FileFlow& files, QWidget& window, const QString& root)
    : session_(session),
      viewer_(viewer),
      files_(files),
      window_(window),
      root_(root),
      folder_(root + '/' + QUuid::createUuid().toString(QUuid::Id128)),
      lock_(folder_ + ".lock") {
  timer_.setSingleShot(true);
  connect(&timer_, &QTimer::timeout, this, &Recovery::keep);
  connect(&session, &Session::changed, this, [this] {
    if (!timer_.isActive()) timer_.start(1000);
  });
}

Recovery::~Recovery() {
  worker_.reset();
  QDir(folder_).removeRecursively();
}

void Recovery::keep() {
  const bool unsaved = session_.documentState().modified || !session_.taught().empty();
  if (unsaved && !lock_.isLocked() && QDir().mkpath(root_)) takeLock(lock_);
  const auto work = [this, unsaved, whole = session_.own(viewer_.look()),
                     steps = session_.taught()](const std::stop_token&) {
    if (!unsaved) {
      kept_.clear();
      return QDir(folder_).removeRecursively();
    }
    const Path folder = folder_.toStdString();
    QDir().mkpath(folder_);
    writeSceneFile(folder / kKeptSession, fileOf(whole));
    writeFile(folder / kKeptOrigin, formatJson({{"name", whole.name}, {"path", whole.path.string()}}));
    keepSteps(folder / kKeptSteps, steps, kept_);
    kept_ = steps;
    return true;
  };
  inBackground(*worker_, this, work, [this](bool, const std::string& problem) {
    if (!problem.empty() && !std::exchange(hasWarned_, true))
      showFailure(&window_, "Unsaved work would not survive a crash.", QString::fromStdString(problem));
  });
}

bool Recovery::offer() {
  for (const QFileInfo& left : QDir(root_).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
    QLockFile lock(left.filePath() + ".lock");
    if (left.filePath() != folder_ && takeLock(lock) && restore(left.filePath())) return true;
  }
  return false;
}

bool Recovery::restore(const QString& folder) {
  const Path path = folder.toStdString();
  if (!isFile(path / kKeptOrigin)) {
    QDir(folder).removeRecursively();
    return false;
  }
  try {
    const Json origin = parseJson(readFile(path / kKeptOrigin));
    const QString when = QLocale().toString(QFileInfo(path / kKeptOrigin).lastModified(), QLocale::ShortFormat);
    const UnsavedChoice choice = askWhetherToRecover(&window_, QString::fromStdString(textField(origin, "name")), when);
    if (choice == UnsavedChoice::Discard) QDir(folder).removeRecursively();
    if (choice != UnsavedChoice::Save) return false;
    OpenedScene opened = openScene({path / kKeptSession});
    opened.name = textField(origin, "name");
    opened.path = textField(origin, "path");
    const bool hasSteps = !QDir(folder + '/' + kKeptSteps).entryList({"*.npz"}).isEmpty();
    const TaughtSteps steps = hasSteps ? readTaughtSteps(path / kKeptSteps, opened.scene) : TaughtSteps();
    files_.show(opened);
    if (hasSteps) session_.teach({}, steps, "restore demonstrations");
    session_.markUnsaved();
    // It becomes this window's own, so that the work is never without a copy.
    takeLock(lock_);
    worker_ = std::make_unique<LatestWorker>();
    QDir(folder_).removeRecursively();
    QDir().rename(folder, folder_);
    kept_ = steps;
    return true;
  } catch (const InputError& error) {
    showFailure(&window_, "Could not restore the work. It stays in " + folder + '.', error.what());
    return false;
  }
}

}  // namespace fourtran
