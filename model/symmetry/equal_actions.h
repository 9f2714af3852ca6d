#pragma once

#include "model/policy/decision.h"

namespace fourtran {

/// From `gripper` to the nearest action that the field scores within `nats` of its best. Nearness is in multiples of
/// `unit`, which is also how far it looks. It may wait for another process.
PoseGap gapToEqualAction(const Choice& choice, const Pose& gripper, double nats, const PoseGap& unit);

}  // namespace fourtran
