#pragma once

#include "app/file_flow.h"

namespace fourtran {

/// How the command line asks for the window.
struct Launch {
  FileFlow::Request request;
  /// Served unless it is empty.
  std::string command;
  RunOptions options;
  bool present = false;
  bool tour = false;
  /// Whether a failure to start is shown in a dialog too, since there is no terminal.
  bool fromDesktop = false;
  /// For `bench launch`.
  bool quitsWhenDrawn = false;
};

/// Runs `work` within an application that can open windows. Throws InputError if there is no display or no OpenGL.
int withWindows(bool fromDesktop, const std::function<int()>& work);

/// Opens the window, and returns the exit status once it closes. Throws InputError if there is no display or no
/// OpenGL, or a word names no file.
int runStudio(const Launch& launch);

}  // namespace fourtran
