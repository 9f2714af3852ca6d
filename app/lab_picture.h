#pragma once

#include "model/symmetry/reference.h"
#include "render/picture.h"

namespace fourtran {

/// The policy's answer to a pinned scene. Throws InputError, and Cancelled when stopped.
std::shared_ptr<const Reference> referenceFor(const Policy& policy, const Scene& pinned, const std::stop_token& stop);

/// Runs the policy on the picture's scene, and adds its answer and all that the open lab would show of that. There is
/// no answer if the policy does not act. It throws as above.
Picture labPicture(Picture picture, const Policy& policy, const std::shared_ptr<const Reference>& reference,
                   const Scene& pinned, const std::stop_token& stop);

}  // namespace fourtran
