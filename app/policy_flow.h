#pragma once

#include <QSettings>
#include <QTimer>
#include <mutex>

#include "app/session.h"

namespace fourtran {

class MainWindow;

/// The user's Python command: starting it, showing what it prints, and ending it once another policy takes its place.
/// It also offers Cancel while any policy is slow.
class PolicyFlow : public QObject {
 public:
  PolicyFlow(Session& session, MainWindow& window, QSettings& settings, const RunOptions& options);
  ~PolicyFlow() override { stopCommand(); }

  void askAndServe();
  void serve(const QString& command);
  void restart();

 private:
  /// Filled by the command's thread. A command that prints without end costs no more than this holds.
  struct Printed {
    std::mutex mutex;
    std::string text;
  };

  void tick();
  void stopCommand();

  Session& session_;
  MainWindow& window_;
  QSettings& settings_;
  double timeoutSeconds_;
  std::shared_ptr<const ServedPolicy> served_;
  std::shared_ptr<Printed> printed_ = std::make_shared<Printed>();
  bool failing_ = false;
  bool hasPrinted_ = false;
  QTimer timer_;
};

}  // namespace fourtran
