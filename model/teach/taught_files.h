#pragma once

#include "model/io/files.h"
#include "model/teach/draft.h"

namespace fourtran {

/// Each step as an ordinary demonstration, NAME.npz, with its scene beside it as NAME.json. Both throw InputError.
void writeTaughtSteps(const Path& folder, const TaughtSteps& steps);

/// Objects that come from one source share their geometry, with each other and with those of `open`.
TaughtSteps readTaughtSteps(const Path& folder, const Scene& open);

}  // namespace fourtran
