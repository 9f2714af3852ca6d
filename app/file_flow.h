#pragma once

#include <QSettings>

#include "app/session.h"

namespace fourtran {

class MainWindow;

/// Opening and saving, with their questions and messages. Files are read off the GUI thread, and the session changes
/// only once all of them have been read, so a failure leaves it as it was.
class FileFlow : public QObject {
 public:
  enum class Into : std::uint8_t { NewScene, OpenScene };

  FileFlow(Session& session, MainWindow& window, QSettings& settings);

  void load(const QStringList& names, Into into, const std::set<Path>& inMillimetres = {});
  void openEpisode(const Task& task, std::optional<std::uint64_t> seed);
  /// These say whether it was saved.
  bool save();
  bool saveAs();
  /// Offers to save a changed scene, and says whether the user is ready to leave it.
  bool mayLeave();

 private:
  struct Loaded;

  static Loaded read(const QStringList& names, OpenedScene base, const std::set<Path>& inMillimetres);
  void apply(Loaded loaded, bool adding);
  bool mayReplace();
  void stopLoading();
  bool saveTo(const QString& path);
  void remember(const QString& path);

  Session& session_;
  MainWindow& window_;
  QSettings& settings_;
  /// A load that finishes after this has moved on is dropped.
  int ticket_ = 0;
};

}  // namespace fourtran
