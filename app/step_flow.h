#pragma once

#include <QTimer>

#include "app/session.h"

namespace fourtran {

class MainWindow;

/// Moves through the steps of the open folder or batch, and follows its files as they are written. Steps are read off
/// the GUI thread; one that cannot be read leaves the last one in view, and says why in the step bar.
class StepFlow : public QObject {
 public:
  StepFlow(Session& session, MainWindow& window);

  void showStep(int index);
  void showFrame(int frame);
  /// Reads the same step in another way.
  void reread(const Reading& reading);
  void setWatching(bool watching);

 private:
  struct Loaded {
    /// Absent if only the list of steps has changed.
    std::optional<Scene> scene;
    Recording recording;
  };

  void show(const Recording& wanted);
  void look();
  void apply(const std::optional<Loaded>& loaded, const std::string& problem);

  Session& session_;
  MainWindow& window_;
  /// It polls, since a cluster's file system sends no events.
  QTimer watch_;
  /// What was on disk at the last look, so that a file which cannot be read is tried again only once it has changed.
  std::shared_ptr<std::atomic<std::size_t>> lastSeen_ = std::make_shared<std::atomic<std::size_t>>(0);
  LatestWorker reader_;
};

}  // namespace fourtran
