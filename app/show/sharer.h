#pragma once

#include "app/show/share.h"
#include "model/base/latest_worker.h"

namespace fourtran {

class MainWindow;

/// Writes one thing at a time in the background, with its progress and Cancel in the status bar.
class Sharer : public QObject {
 public:
  /// `changed` is called when it begins and ends.
  Sharer(MainWindow& window, std::function<void()> changed) : window_(window), changed_(std::move(changed)) {}

  bool isBusy() const { return busy_; }
  /// For where there is no status bar.
  const QString& note() const { return note_; }
  void start(Shared what, const QString& path, const QSize& size, Subject subject);

 private:
  void showProgress(const QString& text);
  void end(const QString& note = {});

  MainWindow& window_;
  std::function<void()> changed_;
  bool busy_ = false;
  QString note_;
  LatestWorker worker_;
};

}  // namespace fourtran
