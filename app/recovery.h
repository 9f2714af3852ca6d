#pragma once

#include <QLockFile>

#include "app/file_flow.h"

namespace fourtran {

/// Keeps a copy of unsaved work in a folder of this window's own, which is removed when the window closes. So a folder
/// whose window is gone holds what a crash would have lost.
class Recovery : public QObject {
 public:
  /// Each window's folder is made in `root`.
  Recovery(Session& session, const Viewer& viewer, FileFlow& files, QWidget& window, const QString& root);
  ~Recovery() override;

  /// Asks about each folder that a crash has left, newest first, until one is restored. Says whether one was.
  bool offer();

 private:
  void keep();
  bool restore(const QString& folder);

  Session& session_;
  const Viewer& viewer_;
  FileFlow& files_;
  QWidget& window_;
  QString root_;
  QString folder_;
  QLockFile lock_;
  QTimer timer_;
  bool hasWarned_ = false;
  /// Those in the folder. Only the worker's thread touches it.
  TaughtSteps kept_;
  std::unique_ptr<LatestWorker> worker_ = std::make_unique<LatestWorker>();
};

}  // namespace fourtran
