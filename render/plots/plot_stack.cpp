#include "render/plots/plot_stack.h"

#include <QPainterStateGuard>

namespace fourtran {

void paintStack(QPainter& painter, const QRectF& area, const std::vector<HeadedPlot>& plots, PlotStyle style) {
  constexpr double kWidth = 370;
  constexpr double kMargin = 12;
  constexpr double kHeading = 30;
  style.captioned = false;
  double height = kMargin;
  for (const HeadedPlot& each : plots) height += kHeading + each.plot->bodyHeight(kWidth);
  const double scale = std::min(area.width() / (kWidth + 2 * kMargin), area.height() / height);
  const QPainterStateGuard guard(&painter);
  painter.translate(area.center());
  painter.scale(scale, scale);
  painter.translate(-kWidth / 2, -height / 2);
  for (const auto& [heading, plot] : plots) {
    paintText(painter, {0, 4, kWidth, kHeading - 4}, Qt::AlignLeft, heading, style.theme.text, 15);
    painter.translate(0, kHeading);
    plot->paint(painter, kWidth, style);
    painter.translate(0, plot->bodyHeight(kWidth));
  }
}

}  // namespace fourtran
