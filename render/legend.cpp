#include "render/legend.h"

#include <QPainter>

#include "render/heat_layer.h"
#include "render/record_layer.h"

namespace fourtran {
namespace {

constexpr double kBarWidth = 260;

void paintHeatBar(QPainter& painter, const QPointF& corner, const Picture& picture, const Choice& choice) {
  const Heat& heat = choice.heat;
  const HeatScale scale = HeatScale::of(choice);
  const Theme& theme = picture.theme;
  const QRectF bar(corner + QPointF(0, 25), QSizeF(kBarWidth, 9));
  const QString title = QString("%1 probability of a %2 mm cell, %3")
                            .arg(picture.phase == Phase::Pick ? "Pick" : "Place")
                            .arg(1000 * heat.lattice.spacing, 0, 'g', heat.lattice.spacing < 0.1 ? 2 : 4)
                            .arg(scale.isFlat()    ? "flat: no cell stands out"
                                 : scale.cells > 0 ? QString("for the top %1 cells").arg(scale.cells)
                                                   : "over all rotations");
  paintText(painter, {corner + QPointF(0, 4), QSizeF(kBarWidth, 18)}, Qt::AlignLeft, title, theme.text, 12);
  QLinearGradient colors(bar.topLeft(), bar.topRight());
  for (int stop = 0; stop <= 16; ++stop) colors.setColorAt(stop / 16.0, toQColor(heatColor(stop / 16.0)));
  painter.setPen(Qt::NoPen);
  painter.setBrush(colors);
  painter.drawRoundedRect(bar, 2, 2);
  // Enough to tell the two ends apart.
  const int digits =
      scale.isFlat() ? 2 : std::clamp(2 - static_cast<int>(std::floor(std::log10(scale.high - scale.low))), 2, 5);
  const QRectF labels(bar.bottomLeft() + QPointF(0, 2), QSizeF(kBarWidth, 16));
  for (const auto& [alignment, level] :
       {std::pair{Qt::AlignLeft, 0.0}, {Qt::AlignHCenter, 0.5}, {Qt::AlignRight, 1.0}}) {
    paintText(painter, labels, alignment, probabilityText(std::exp(std::lerp(scale.low, scale.high, level)), digits),
              theme.faintText, 11);
  }
}

using KeyRows = std::vector<std::pair<QColor, QString>>;

KeyRows predictionKey(const Picture& picture) {
  if (!picture.answer) return {};
  const Decision& decision = picture.answer->decision;
  QColor ghost = toQColor(picture.ghostColor());
  ghost.setAlphaF(0.7F);
  return {{toQColor(picture.predictionColor()), "Predicted pick"},
          {ghost,
           decision.place ? "Predicted place" : "No place: " + QString::fromStdString(decision.percept->whyNoPlace())}};
}

KeyRows recordKey(const Picture& picture) {
  const Record record = picture.layers.recorded ? worldRecord(picture.scene) : Record();
  KeyRows rows;
  if (record.pick) rows.emplace_back(toQColor(picture.demonstrationColor(Phase::Pick)), "Demonstrated pick");
  if (record.place) rows.emplace_back(toQColor(picture.demonstrationColor(Phase::Place)), "Demonstrated place");
  if (record.executedPick || record.executedPlace) rows.emplace_back(picture.theme.executed, "Executed");
  return rows;
}

/// Ends at `right`, and returns its own left edge.
double paintKeyColumn(QPainter& painter, double right, const QRectF& area, const KeyRows& rows, const Theme& theme) {
  QFont font = painter.font();
  font.setPixelSize(12);
  double width = 0;
  for (const auto& row : rows) width = std::max(width, 35 + QFontMetricsF(font).horizontalAdvance(row.second));
  const double height = rows.size() > 2 ? 17 : 20;
  QPointF corner(right - width, area.top() + (kLegendHeight - height * countOf(rows)) / 2);
  for (const auto& [color, text] : rows) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawRoundedRect(QRectF(corner + QPointF(0, (height - 11) / 2), QSizeF(11, 11)), 2, 2);
    paintText(painter, {corner + QPointF(17, 0), QSizeF(width, height)}, Qt::AlignLeft, text, theme.text, 12);
    corner.ry() += height;
  }
  return corner.x();
}

}  // namespace

QString probabilityText(double probability, int digits) {
  if (probability >= 1e-3 || probability <= 0) return QString::number(probability, 'g', digits);
  const QStringList parts = QString::number(probability, 'e', digits - 1).split("e-");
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
  painter.setRenderHint(QPainter::Antialiasing);
  if (picture.choice() != nullptr && picture.layers.heat) {
    paintHeatBar(painter, area.topLeft() + QPointF(16, 0), picture, *picture.choice());
  }
  double right = std::max(area.right(), area.left() + kBarWidth + 280);
  for (const KeyRows& rows : {predictionKey(picture), recordKey(picture)})
    right = paintKeyColumn(painter, right, area, rows, picture.theme);
}

}  // namespace fourtran
