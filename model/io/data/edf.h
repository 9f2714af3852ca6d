#pragma once

#include "model/io/data/step.h"

namespace fourtran {

/// Whether `folder` is one demonstration of Diffusion-EDFs, with a `step_0` for the pick and a `step_1` for the place.
bool isEdfDemonstration(const Path& folder);

/// Frame 0 is the scene before the pick, and frame 1 the one before the place, where that was kept. Its poses are moved
/// to this project's gripper frame. Throws FileError.
Step readEdfDemonstration(const Path& folder, std::optional<int> frame);

/// Whether `folder` holds the `points.pt` and `colors.pt` of one cloud.
bool isEdfCloud(const Path& folder);
Cloud readEdfCloud(const Path& folder);

}  // namespace fourtran
