#include "render/plots/orientation_plot.h"

namespace fourtran {
namespace {

void paintCross(QPainter& painter, const QPointF& centre, double radius) {
  painter.drawLine(centre - QPointF(radius, radius), centre + QPointF(radius, radius));
  painter.drawLine(centre - QPointF(radius, -radius), centre + QPointF(radius, -radius));
}

struct Mark {
  std::optional<Rotation> gripper;
  QPen pen;
  /// Negative for a cross.
  double radius;
  QString name;

  void paint(QPainter& painter, const QPointF& centre, double scale) const {
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    radius < 0 ? paintCross(painter, centre, -scale * radius)
               : painter.drawEllipse(centre, scale * radius, scale * radius);
  }
};

}  // namespace

OrientationPlot::OrientationPlot(const Portrait& portrait, const QString& reading, bool overlaysEulerHeads)
    : Plot({portrait.title, reading + ' ' + portrait.scaleText()}),
      chosen_(portrait.chosen),
      demonstrated_(portrait.demonstrated),
      demonstratedHere_(portrait.demonstratedHere) {
  if (!overlaysEulerHeads || !portrait.eulerHeads) return;
  eulerArgmax_ = portrait.eulerHeads->argmax;
  addToCaption(QString("Outlines: three independent Euler heads. They put %1 of their probability outside the region "
                       "that holds 99.9% of this distribution.")
                   .arg(percentText(portrait.eulerHeads->strayMass)));
}

void OrientationPlot::paintMarks(QPainter& painter, double width, double keyTop, const PlotStyle& style) const {
  const Theme& theme = style.theme;
  QPointF row(8, keyTop + 14);
  for (const Mark& mark :
       {Mark{chosen_, QPen(theme.prediction, 1.6), 10.5, "action"},
        Mark{demonstrated_, QPen(theme.demonstration, 1.6, demonstratedHere_ ? Qt::SolidLine : Qt::DashLine), 14.5,
             demonstratedHere_ ? "demonstration" : "demonstration, at another voxel"},
        Mark{eulerArgmax_, QPen(theme.text, 1.4), -4.5, "Euler heads' best bins"},
        Mark{style.pointed, QPen(theme.text, 1.4), 5, {}}}) {
    if (!mark.gripper) continue;
    // On a band of the plot's own ground, which parts it from dots of a like hue.
    Mark band = mark;
    band.pen = QPen(QColor(theme.well.rgb()), 3.6);
    for (const QPointF& place : placesOf(*mark.gripper, width, style)) {
      band.paint(painter, place, 1);
      mark.paint(painter, place, 1);
    }
    if (mark.name.isEmpty()) continue;
    mark.paint(painter, row, 0.48);
    paintText(painter, QRectF(row + QPointF(12, -8), QSizeF(width, 16)), Qt::AlignLeft, mark.name, theme.faintText, 11);
    row.ry() += 16;
  }
  // Modes that differ only in twist share a place, and a label.
  std::vector<std::pair<QPointF, QString>> labels;
  const auto heavy = std::ranges::count_if(style.modes, [](const Mode& mode) { return mode.mass >= 0.03; });
  for (int mode = 0; heavy > 1 && mode < std::min<std::ptrdiff_t>(heavy, 8); ++mode) {
    for (const QPointF& place : placesOf(style.modes[mode].gripper, width, style)) {
      const auto near =
          std::ranges::find_if(labels, [&](const auto& label) { return QLineF(label.first, place).length() < 12; });
      (near == labels.end() ? labels.emplace_back(place, QString()).second : near->second += ',') +=
          QString::number(mode + 1);
    }
  }
  for (const auto& [place, text] : labels) {
    paintText(painter, QRectF(place + QPointF(11, -21), QSizeF(90, 14)), Qt::AlignLeft, text, theme.text, 10);
  }
}

QColor OrientationPlot::densityColor(double level, const PlotStyle& style) {
  // On a light page, more is darker.
  const Color color = heatColor(style.theme.isDark() ? level : 1 - level);
  // The low end fades into the page.
  const Color faded = color + static_cast<float>(std::max(0.0, 1 - 6 * level)) * (toColor(style.theme.well) - color);
  return toQColor(style.stale ? washedOut(faded) : faded);
}

void OrientationPlot::paintDensityKey(QPainter& painter, double width, double keyTop, double peak,
                                      const PlotStyle& style) {
  const QRectF bar(width - 150, keyTop + 24, 150, 8);
  paintText(painter, bar.translated(0, -14), Qt::AlignLeft, "density, × uniform", style.theme.faintText, 11);
  paintColorBar(
      painter, bar, [&](double level) { return toColor(densityColor(level, style)); },
      [&](double level) { return numberText(level * level * peak); }, style.theme.faintText);
}

}  // namespace fourtran
