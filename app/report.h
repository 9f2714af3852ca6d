#pragma once

#include "app/policies.h"
#include "model/symmetry/check.h"

namespace fourtran {

struct Report {
  const Check& check;
  std::string sceneName;
  const NamedPolicy& policy;
};

/// One HTML file that needs no other, and that opens as the worst case's scene. It needs a QGuiApplication for its
/// text, and leaves out the 3D views where there is no EGL driver. It runs the policy twice, and must be on a thread
/// that has no OpenGL context. Throws InputError, and Cancelled when stopped.
void writeReport(const Path& path, const Report& report, const std::stop_token& stop = {});

}  // namespace fourtran
