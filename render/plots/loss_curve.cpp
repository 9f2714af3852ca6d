#include "render/plots/loss_curve.h"

namespace fourtran {

void paintLossCurve(QPainter& painter, const QRectF& area, std::span<const LossSample> samples, int lastStep,
                    const Theme& theme) {
  constexpr double kTopNats = 30;
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(area, theme.well);
  const QRectF plot = area.adjusted(32, 24, -14, -20);
  const auto placeOf = [&](double step, double nats) {
    // A square root, so that the last few nats show beside the first thirty.
    return QPointF(plot.left() + plot.width() * step / std::max(1, lastStep),
                   plot.bottom() - plot.height() * std::sqrt(std::clamp(nats / kTopNats, 0.0, 1.0)));
  };
  paintText(painter, {area.topLeft() + QPointF(8, 3), QSizeF(90, 16)}, Qt::AlignLeft, "Loss, nats", theme.text, 12);
  for (const int nats : {0, 2, 10, 30}) {
    painter.setPen(theme.line);
    painter.drawLine(placeOf(0, nats), placeOf(std::max(1, lastStep), nats));
    paintLabel(painter, placeOf(0, nats) - QPointF(14, 0), QString::number(nats), theme.faintText);
  }
  if (samples.empty()) return;
  const QRectF under(plot.bottomLeft() + QPointF(0, 2), QSizeF(plot.width(), 16));
  paintText(painter, under, Qt::AlignLeft, "0", theme.faintText, 11);
  paintText(painter, under, Qt::AlignRight, QString("%L1 steps").arg(lastStep), theme.faintText, 11);

  double right = plot.right();
  for (const auto& [name, loss, color] :
       {std::tuple("place", &Trainer::Losses::place, theme.executed), {"pick", &Trainer::Losses::pick, theme.accent}}) {
    QPolygonF line;
    double smoothed = samples.front().losses.*loss;
    for (const LossSample& sample : samples)
      line << placeOf(sample.step, smoothed = std::lerp(smoothed, sample.losses.*loss, 0.3));
    painter.setPen(QPen(color, 1.6));
    painter.drawPolyline(line);
    paintText(painter, {right - 70, area.top() + 3, 70, 16}, Qt::AlignRight,
              QString("%1 %2").arg(name).arg(smoothed, 0, 'f', 1), color, 12);
    right -= 74;
  }
}

}  // namespace fourtran
