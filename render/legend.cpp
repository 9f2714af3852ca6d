#include "render/legend.h"

#include <QPainter>

#include "render/heat_layer.h"

namespace fourtran {
namespace {

constexpr double kBarWidth = 260;

void paintHeatBar(QPainter& painter, const QPointF& corner, const Picture& picture, const Heat& heat) {
  const Theme& theme = picture.theme;
  const QRectF bar(corner + QPointF(0, 25), QSizeF(kBarWidth, 9));
  const QString title =
      QString("%1 probability of a %2 mm cell, %3")
          .arg(picture.phase == Phase::Pick ? "Pick" : "Place")
          .arg(1000 * heat.lattice.spacing, 0, 'f', 0)
          .arg(reachesCubeLimit(heat) ? QString("for the top %1 cells").arg(kMostCubes) : "over all rotations");
  paintText(painter, {corner + QPointF(0, 4), QSizeF(kBarWidth, 18)}, Qt::AlignLeft, title, theme.text, 12);
  QLinearGradient colors(bar.topLeft(), bar.topRight());
  for (int stop = 0; stop <= 16; ++stop) colors.setColorAt(stop / 16.0, toQColor(heatColor(stop / 16.0)));
  painter.setPen(Qt::NoPen);
  painter.setBrush(colors);
  painter.drawRoundedRect(bar, 2, 2);
  const double highest = std::exp(std::ranges::max(heat.logProbability));
  const QRectF labels(bar.bottomLeft() + QPointF(0, 2), QSizeF(kBarWidth, 16));
  for (const auto& [alignment, level] :
       {std::pair{Qt::AlignLeft, 0.0}, {Qt::AlignHCenter, 0.5}, {Qt::AlignRight, 1.0}}) {
    paintText(painter, labels, alignment, probabilityText(highest * std::pow(10, kHeatDecades * (level - 1))),
              theme.faintText, 11);
  }
}

void paintActionKey(QPainter& painter, const QPointF& corner, const Picture& picture) {
  const Theme& theme = picture.theme;
  const auto row = [&](double y, const QColor& color, const QString& text) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawRoundedRect(QRectF(corner + QPointF(0, y + 4), QSizeF(11, 11)), 2, 2);
    paintText(painter, {corner + QPointF(17, y), QSizeF(160, 19)}, Qt::AlignLeft, text, theme.text, 12);
  };
  QColor ghost = toQColor(picture.ghostColor());
  ghost.setAlphaF(0.7F);
  row(9, toQColor(picture.predictionColor()), "Predicted pick");
  row(29, ghost, picture.answer->decision.place ? "Predicted place" : "No place: no target in view");
}

}  // namespace

QString probabilityText(double probability) {
  if (probability >= 1e-3 || probability <= 0) return QString::number(probability, 'g', 2);
  const QStringList parts = QString::number(probability, 'e', 1).split("e-");
  QString exponent;
  for (const QChar digit : QString::number(parts.back().toInt())) {
    exponent += QStringView(u"⁰¹²³⁴⁵⁶⁷⁸⁹")[digit.digitValue()];
  }
  return parts.front() + "×10⁻" + exponent;
}

void paintText(QPainter& painter, const QRectF& box, Qt::Alignment alignment, const QString& text, const QColor& color,
               double pixels) {
  QFont font = painter.font();
  font.setPixelSize(qRound(pixels));
  painter.setFont(font);
  painter.setPen(color);
  painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter | Qt::TextDontClip), text);
}

void paintLegend(QPainter& painter, const QRectF& area, const Picture& picture) {
  if (!picture.answer) return;
  painter.setRenderHint(QPainter::Antialiasing);
  if (picture.choice() != nullptr && picture.layers.heat) {
    paintHeatBar(painter, area.topLeft() + QPointF(16, 0), picture, picture.choice()->heat);
  }
  paintActionKey(painter, area.topLeft() + QPointF(std::max(kBarWidth + 90, area.width() - 190), 0), picture);
}

}  // namespace fourtran
