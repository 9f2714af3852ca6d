#pragma once

#include "model/io/json_fields.h"
#include "model/symmetry/check.h"

namespace fourtran {

Json gapJson(const PoseGap& gap);

/// All of a check's figures, as `fourtran check --json` prints them. What could not be measured is null.
Json toJson(const Check& check);
/// The verdict and its grounds, in words.
Json briefJson(const Check& check);

}  // namespace fourtran
