#include "render/legend.h"

#include "render/glyph_layer.h"
#include "render/heat_layer.h"
#include "render/lab_layer.h"
#include "render/paint.h"
#include "render/readouts.h"
#include "render/record_layer.h"
#include "render/stage_voxels.h"
#include "render/symmetry_text.h"

namespace fourtran {
namespace {

constexpr double kBarWidth = 290;
/// Of each key but the heat's.
constexpr double kKeyWidth = 215;

/// The title is line 0.
void paintLine(QPainter& painter, const QPointF& corner, int line, const QString& text, const Theme& theme) {
  paintText(painter, {corner + QPointF(0, line == 0 ? 4 : 7 + 15 * line), QSizeF(kBarWidth, 17)}, Qt::AlignLeft, text,
            line == 0 ? theme.text : theme.faintText, line == 0 ? 12 : 11);
}

QRectF barAt(const QPointF& corner) {
  return {corner + QPointF(0, 26), QSizeF(kBarWidth, 9)};
}

QString extentText(const HeatSurvey& heat, const Choice& choice) {
  const QString size = numberText(1000 * heat.spacing) + " mm";
  if (!heat.slice.empty()) {
    const bool gaps = std::ranges::count(heat.slice, Heat::Status::NotEvaluated, &CellValue::status) > 0;
    return QString("A slice of %1 cells%2").arg(size, gaps ? "; grey dots were not sent" : "");
  }
  if (heat.cells.empty()) return "Flat: no cell stands out";
  return QString("%L1 %2 of %3 %4 %5%6")
             .arg(heat.cells.size())
             .arg(heat.cells.size() == 1 ? "cell" : "cells", size, heat.cells.size() == 1 ? "holds" : "hold",
                  choice.heat.estimated ? "about " : "", percentText(heat.mass)) +
         "; no others are drawn";
}

/// Of both fields, where there are two.
QString levelsText(const Picture& picture, Level level) {
  const QString own = levelText(*picture.choice()->field, level);
  const std::vector<Spot> spots = picture.spots();
  const QString other = picture.rival ? levelText(*spots.back().choice().field, level) : own;
  return other == own ? own : QString("A %1, B %2").arg(own.section(' ', 0, 0), other.section(' ', 0, 0));
}

QString briefExtent(const HeatSurvey& heat) {
  return QString("%L1 × %2 mm, %3").arg(heat.cells.size()).arg(numberText(1000 * heat.spacing), percentText(heat.mass));
}

void paintHeatKey(QPainter& painter, const QPointF& corner, const Picture& picture, const HeatSurvey& heat) {
  const HeatRange range = picture.heatRange();
  const HeatMeasure measure = heat.options.measure;
  paintLine(painter, corner, 0,
            QString("%1: %2, %3")
                .arg(picture.phase == Phase::Pick ? "Pick" : "Place", measureText(measure),
                     levelsText(picture, Level::Coarse)),
            picture.theme);
  // Enough to tell the two ends apart.
  const int digits =
      range.isFlat() ? 2 : std::clamp(2 - static_cast<int>(std::floor(std::log10(range.high - range.low))), 2, 5);
  paintColorBar(
      painter, barAt(corner), [&](double level) { return measureColor(measure, range.isFlat() ? 0.5 : level); },
      [&](double level) { return valueText(measure, std::lerp(range.low, range.high, level), digits); },
      picture.theme.faintText);
  const HeatSurvey* other = picture.rival && heat.slice.empty() ? picture.rival->findings.heat.get() : nullptr;
  paintLine(painter, corner, 3,
            other != nullptr ? QString("Cells: A %1; B %2").arg(briefExtent(heat), briefExtent(*other))
                             : extentText(heat, *picture.choice()),
            picture.theme);
}

void paintGlyphKey(QPainter& painter, const QPointF& corner, const Picture& picture, const GlyphSurvey& glyphs) {
  const int limit = picture.choice()->field->continuous() ? picture.lens.rotations.bandLimit : kMaxPlanarDegree;
  const bool lobes = glyphs.style == GlyphStyle::Lobes;
  const bool roses = glyphs.style == GlyphStyle::Roses;
  const QStringList lines{
      "Glyphs: p(R | cell), " + levelsText(picture, glyphs.level),
      roses   ? "Petal's area: probability"
      : lobes ? QString("Lobe: %1 axis, blurred %2°").arg("xyz"[glyphs.axis]).arg(degrees(GlyphSurvey::kBlur))
              : "Frames at modes: x red, y green, z blue",
      roses   ? "Direction and hue: yaw"
      : lobes ? "Hue: twist; white: many"
              : "Length: the mode's mass",
      QString("Size: p(cell); T = %1").arg(glyphs.temperature) +
          (limit < kMaxPlanarDegree ? QString("; to degree %1").arg(limit) : "")};
  for (int line = 0; line < lines.size(); ++line) paintLine(painter, corner, line, lines[line], picture.theme);
  if (lobes || roses) paintHueRing(painter, corner + QPointF(176, 37), 10, picture.lens.hues);
}

void paintStageKey(QPainter& painter, const QPointF& corner, const Theme& theme, const StageVoxels& stage) {
  const QString name = stage.name.empty() ? "Input" : QString::fromStdString(stage.name).left(24);
  paintLine(painter, corner, 0,
            name + (stage.channel ? QString(": channel %1").arg(*stage.channel)
                                  : QString(": magnitude over %1 channels").arg(stage.channels)),
            theme);
  paintColorBar(
      painter, barAt(corner).adjusted(0, 0, -100, 0), [&](double level) { return stage.colorAt(level); },
      [&](double level) { return numberText(stage.scale * (stage.channel ? 2 * level - 1 : level)); }, theme.faintText);
  if (stage.thinned) paintLine(painter, corner, 3, "Only the voxels that stand out", theme);
}

void paintDifferenceKey(QPainter& painter, const QPointF& corner, const Theme& theme) {
  paintLine(painter, corner, 0, "Difference at sampled voxels", theme);
  paintColorBar(
      painter, barAt(corner).adjusted(0, 0, -100, 0), [&](double level) { return differenceColor(level, theme); },
      [](double level) { return errorText(kDifferenceScale.valueAt(level)); }, theme.faintText);
  paintLine(painter, corner, 3, "Of the field's size at its modes", theme);
}

using KeyRows = std::vector<std::pair<QColor, QString>>;

KeyRows predictionKey(const Picture& picture) {
  if (!picture.answer) return {};
  const Decision& decision = picture.answer->decision;
  QColor ghost = toQColor(picture.ghostColor());
  ghost.setAlphaF(0.7F);
  const auto nameOf = [](const Choice& choice) { return QString(choice.chosen ? "Chosen " : "Predicted "); };
  return {{toQColor(picture.predictionColor()), nameOf(decision.pick) + "pick"},
          {ghost, decision.place ? nameOf(*decision.place) + "place"
                                 : "No place: " + QString::fromStdString(decision.whyNoPlace())}};
}

KeyRows recordKey(const Picture& picture) {
  const Record record = picture.layers.recorded ? worldRecord(picture.scene) : Record();
  KeyRows rows;
  if (record.pick) rows.emplace_back(toQColor(picture.demonstrationColor(Phase::Pick)), "Demonstrated pick");
  if (record.place) rows.emplace_back(toQColor(picture.demonstrationColor(Phase::Place)), "Demonstrated place");
  if (record.executedPick || record.executedPlace) rows.emplace_back(picture.theme.executed, "Executed");
  return rows;
}

/// It ends at the right of `area`. Long lines are cut short, and it is left out if little would remain.
void paintPoseKey(QPainter& painter, const QRectF& area, const KeyRows& rows, const Theme& theme) {
  QFont font = painter.font();
  font.setPixelSize(11);
  double width = 0;
  for (const auto& row : rows) width = std::max(width, 26 + QFontMetricsF(font).horizontalAdvance(row.second));
  width = std::min(width, area.width());
  if (width < 90) return;
  const double height = std::min(18.0, (kLegendHeight - 4.0) / std::max(1, countOf(rows)));
  QPointF corner(area.right() - width, area.top() + (kLegendHeight - height * countOf(rows)) / 2);
  for (const auto& [color, text] : rows) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawRoundedRect(QRectF(corner + QPointF(0, (height - 10) / 2), QSizeF(10, 10)), 2, 2);
    paintText(
        painter, {corner + QPointF(15, 0), QSizeF(width, height)}, Qt::AlignLeft,
        QFontMetricsF(font).elidedText(text, text.startsWith("No ") ? Qt::ElideRight : Qt::ElideMiddle, width - 20),
        theme.text, 11);
    corner.ry() += height;
  }
}

}  // namespace

void paintLegend(QPainter& painter, const QRectF& area, const Picture& picture) {
  painter.setRenderHint(QPainter::Antialiasing);
  if (picture.teaching != Teaching::No) {
    paintPoseKey(painter, area,
                 {{toQColor(picture.demonstrationColor(Phase::Pick)), "Demonstrated pick"},
                  {toQColor(picture.demonstrationColor(Phase::Place)), "Demonstrated place"}},
                 picture.theme);
    return;
  }
  QPointF corner = area.topLeft() + QPointF(14, 0);
  if (const HeatSurvey* heat = shownHeat(picture); heat != nullptr && picture.choice() != nullptr) {
    paintHeatKey(painter, corner, picture, *heat);
    corner.rx() += kBarWidth + 52;
  }
  if (picture.layers.voxels && picture.voxels && picture.voxels->scale > 0) {
    paintStageKey(painter, corner, picture.theme, *picture.voxels);
    corner.rx() += kKeyWidth;
  } else if (const GlyphSurvey* glyphs = shownGlyphs(picture); glyphs != nullptr && picture.choice() != nullptr) {
    paintGlyphKey(painter, corner, picture, *glyphs);
    corner.rx() += kKeyWidth;
  }
  KeyRows rows = predictionKey(picture);
  if (picture.lab.predicted[0]) rows.emplace_back(picture.theme.symmetric, "By symmetry");
  if (picture.lab.trial && !picture.lab.alone && area.right() - corner.x() > 330) {
    paintDifferenceKey(painter, corner, picture.theme);
    corner.rx() += kKeyWidth;
  }
  std::ranges::copy(recordKey(picture), std::back_inserter(rows));
  paintPoseKey(painter, {corner, area.bottomRight()}, rows, picture.theme);
}

}  // namespace fourtran
