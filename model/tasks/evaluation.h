#pragma once

#include "model/policy/decision.h"
#include "model/tasks/judge.h"

namespace fourtran {

/// The gripper's two poses. With no place, the object is put back where it was.
PickAndPlace posesOf(const Decision& decision);

/// The median distance and the median angle of the picks or of the places.
PoseGap medianOf(const std::vector<Verdict>& verdicts, PoseGap Verdict::* part);

/// Whether searching every voxel and rotation of either field finds a peak that beats the chosen one by more than 0.05
/// nat. That tells a miss of the search from a miss of the model.
bool searchMissed(const Decision& decision);

}  // namespace fourtran
