#pragma once

#include "model/scene/observation.h"

namespace fourtran {

/// The Point Cloud Library's format: ASCII, binary or LZF-compressed, with packed or separate colours. VIEWPOINT is not
/// applied, as it is not by that library. Throws InputError.
Cloud parsePcd(std::string_view bytes);

}  // namespace fourtran
