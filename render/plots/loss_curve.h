#pragma once

#include "model/train/trainer.h"
#include "render/paint.h"

namespace fourtran {

struct LossSample {
  int step = 0;
  Trainer::Losses losses;
};

/// Both networks' losses, smoothed, over steps from 0 to `lastStep`.
void paintLossCurve(QPainter& painter, const QRectF& area, std::span<const LossSample> samples, int lastStep,
                    const Theme& theme);

}  // namespace fourtran
