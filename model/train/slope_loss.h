#pragma once

#include "model/train/learner.h"

namespace fourtran {

/// How steep the fine place field is at its label, where it should peak: as a whole, and as each of a few random
/// patches of the object and of the scene makes it. A patch that pulls on the peak moves it whenever it is out of view.
///
/// Slopes are taken over `width`. For a normal peak that wide, the whole's loss is about the square of the peak's
/// distance from the label, in widths; it grows only linearly beyond a third of one.
at::Tensor slopeLoss(const Attempt& attempt, const HeldAttempt& held, const MomentBasis& basis, const PoseGap& width,
                     Random& random);

}  // namespace fourtran
