#pragma once

#include "model/scene/observation.h"

namespace fourtran {

bool isTextCloudExtension(std::string_view extension);

/// One point for each row of a table. A header row may name the columns, in any order, and their unit.
/// Throws InputError.
Cloud parseTextCloud(std::string_view extension, std::string_view bytes);

}  // namespace fourtran
