#pragma once

#include "render/plots/plot.h"

namespace fourtran {

/// A plot with a heading in its caption's place.
struct HeadedPlot {
  QString heading;
  std::shared_ptr<const Plot> plot;
};

/// One above the other, as large as they fit in `area`, and in its middle.
void paintStack(QPainter& painter, const QRectF& area, const std::vector<HeadedPlot>& plots, PlotStyle style);

}  // namespace fourtran
