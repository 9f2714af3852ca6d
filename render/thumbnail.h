#pragma once

#include <QImage>

#include "model/tasks/evaluation.h"
#include "render/theme.h"

namespace fourtran {

/// A square close-up of where a rollout's last step went wrong, with the hand and what it placed in the prediction's
/// colour, on nothing. It needs no OpenGL, and may be made on any thread.
QImage failureThumbnail(const Rollout& rollout, int side);

}  // namespace fourtran
