#pragma once

#include <QSettings>

#include "app/viewer.h"

namespace fourtran {

class MainWindow;

/// Opening and saving, with their questions and messages. Files are read off the GUI thread, and the session changes
/// only once all of them have been read, so a failure leaves it as it was.
class FileFlow : public QObject {
 public:
  enum class Into : std::uint8_t { NewScene, OpenScene };

  struct Request {
    std::vector<std::string> names;
    Into into = Into::NewScene;
    OpenOptions options;
    /// A policy that the user has named as such, so that it may run without a question.
    std::string checkpoint;
    /// Whether a command was given with them, to take the place of any field that they hold.
    bool served = false;
  };

  FileFlow(Session& session, const Viewer& viewer, MainWindow& window, QSettings& settings, RunOptions options);
  ~FileFlow() override { loading_.request_stop(); }

  void load(const Request& request);
  void load(const QStringList& names, Into into);
  /// Reads an object's file again, with another unit and up axis, and places it afresh.
  void reimport(int object, const QString& unit, const QString& up);
  void openEpisode(const Task& task, std::optional<std::uint64_t> seed);
  /// One that has been read already, with its own policy and look. On a detour it is only visited.
  void show(const OpenedScene& scene);

  /// These say whether it was saved.
  bool save();
  bool saveAs();

  /// Offers to save a changed scene, and says whether the user is ready to leave it.
  bool mayLeave();
  /// The same, but it does not ask about a task's scene that was only played with.
  bool mayReplace();

 private:
  struct Loaded;

  static Loaded read(const Request& request, const OpenedScene& base, const RunOptions& options, bool keepPolicy,
                     const std::stop_token& stop);
  /// `done` is called unless the user cancels, or opens something else meanwhile.
  void readInBackground(const std::string& name, std::function<Loaded(const std::stop_token&)> work,
                        std::function<void(const Loaded&)> done);
  void settle(const Ambiguity& ambiguity, Request request);
  /// Says whether the user agreed.
  bool replaceWith(const OpenedScene& scene, const Loaded& loaded);
  void apply(Loaded loaded, bool adding);
  void stopLoading();
  bool saveTo(const QString& path);
  void remember(const QString& path);

  Session& session_;
  const Viewer& viewer_;
  MainWindow& window_;
  QSettings& settings_;
  RunOptions options_;
  std::stop_source loading_;
};

}  // namespace fourtran
