#pragma once

#include "render/picture.h"

namespace fourtran {

/// What the voxel layer draws: the policy's input, or the stage of this name coloured by its magnitude. Null if the
/// policy does not say. It may wait for another process, and throw InputError.
std::shared_ptr<const Voxels> seenVoxels(const Decision& decision, const std::string& stage);

}  // namespace fourtran
