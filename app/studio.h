#pragma once

#include "app/file_flow.h"
#include "widgets/main_window.h"

namespace fourtran {

/// The window, connected to a session. It starts on the first bundled task.
class Studio {
 public:
  /// `settings` keeps the theme, the layout and the recent files.
  explicit Studio(QSettings& settings);
  ~Studio();

  Intents& intents() { return intents_; }
  const Session& session() const { return session_; }
  MainWindow& window() { return window_; }

 private:
  void connectIntents();

  QSettings& settings_;
  Intents intents_;
  Session session_;
  MainWindow window_;
  FileFlow files_;
};

/// Opens the window on `files`, and returns the exit status once it closes. Throws InputError if there is no display,
/// or a file is missing or of no known kind.
int runStudio(const std::vector<std::string>& files);

}  // namespace fourtran
