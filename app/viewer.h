#pragma once

#include "app/inspector.h"
#include "app/lab.h"

namespace fourtran {

class MainWindow;

/// Gathers a look from those who hold its parts, and hands one back to them.
class Viewer {
 public:
  Viewer(Session& session, Inspector& inspector, Lab& lab, MainWindow& window)
      : session_(session), inspector_(inspector), lab_(lab), window_(window) {}

  Look look() const;
  /// It must be of the session's scene.
  void restore(const Look& look) const;

 private:
  Session& session_;
  Inspector& inspector_;
  Lab& lab_;
  MainWindow& window_;
};

}  // namespace fourtran
