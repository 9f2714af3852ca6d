#pragma once

#include "app/sources.h"

namespace fourtran {

/// For files that are opened together. A colour image leaves `names`, and becomes part of its depth image's or height
/// map's reading. That map and a planar field get the same axes, unless each states its own. Throws InputError.
void joinPlanarFiles(std::vector<std::string>& names, OpenOptions& options);

}  // namespace fourtran
