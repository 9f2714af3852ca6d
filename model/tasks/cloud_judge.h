#pragma once

#include "model/tasks/verdict.h"
#include "model/train/demonstration.h"

namespace fourtran {

/// Whether the open hand is clear of `scene`, and some of `object` is between its fingers.
bool straddles(Points object, Points scene, const Pose& grasp);

/// Against a demonstration, which has points but no meshes, and knows one goal only. The grasp must be near the
/// demonstrated one, or straddle the same connected piece. The place is judged by where the demonstrated grasp is
/// carried to.
Verdict judge(const DemonstratedStep& step, const PickAndPlace& action, bool planar = false);

}  // namespace fourtran
