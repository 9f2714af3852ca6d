#pragma once

#include "app/policies.h"
#include "model/symmetry/check.h"
#include "render/picture.h"

namespace fourtran {

/// The lab's picture of the check's worst trial, as the window would open it. It runs the policy twice. It has no
/// answer if there is no such trial, or the policy does not act on it.
Picture worstCaseOf(const Check& check, const Policy& policy, const std::stop_token& stop = {});

struct Report {
  const Check& check;
  std::string sceneName;
  const NamedPolicy& policy;
  const Picture& worstCase;
};

/// One HTML file that needs no other, and that opens as the worst case's scene. It needs a QGuiApplication for its
/// text, and leaves out the 3D views where there is no EGL driver. Throws FileError.
void writeReport(const Path& path, const Report& report);

}  // namespace fourtran
