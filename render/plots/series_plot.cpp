#include "render/plots/series_plot.h"

#include <QPainter>
#include <set>
#include "render/paint.h"
#include "render/symmetry_text.h"

namespace fourtran {
namespace {

QString measureName(ErrorMeasure measure) {
  return std::array{"field error around the modes", "gap to the symmetric action, mm", "gap to the symmetric action, °"}
      .at(static_cast<int>(measure));
}

/// Squares and dots are judged. Hollow marks are set aside.
void paintMark(QPainter& painter, const QPointF& centre, Footing footing, const QColor& color) {
  const bool judged = footing <= Footing::Resampled;
  painter.setPen(judged ? Qt::NoPen : QPen(color, 1.2));
  painter.setBrush(judged ? QBrush(color) : Qt::NoBrush);
  const auto at = [&](double x, double y) { return centre + QPointF(x, y); };
  if (footing == Footing::Lattice) {
    painter.drawRect(QRectF(at(-3.5, -3.5), QSizeF(7, 7)));
  } else if (footing == Footing::LeftGrid) {
    painter.drawPolygon(QPolygonF{at(0, -4), at(4, 3), at(-4, 3)});
  } else if (footing == Footing::Context) {
    painter.drawPolygon(QPolygonF{at(0, -4), at(4, 0), at(0, 4), at(-4, 0)});
  } else {
    painter.drawEllipse(centre, 3.2, 3.2);
  }
}

void paintResampling(QPainter& painter, const QPointF& centre, const Theme& theme) {
  painter.setPen(QPen(theme.executed, 1.5));
  painter.drawLine(centre - QPointF(3, 0), centre + QPointF(3, 0));
}

void paintRawGap(QPainter& painter, const QPointF& centre, const Theme& theme) {
  painter.setPen(QPen(theme.faintText, 1.2));
  for (const double lean : {-3.0, 3.0}) painter.drawLine(centre - QPointF(lean, 3), centre + QPointF(lean, 3));
}

}  // namespace

SeriesPlot::SeriesPlot(std::shared_ptr<const Series> series, ErrorMeasure measure)
    : Plot({QString::fromStdString(series->title),
            "The worse of the pick and the place, on a scale of powers of ten. Filled marks are judged, and red if "
            "they are past "
            "the dashed tolerance. Hollow ones are set aside, since more than a pose has changed."}),
      series_(std::move(series)),
      measure_(measure),
      scale_(measure == ErrorMeasure::Field ? LogScale{-3, 0} : LogScale{-2, 2}) {
  for (const Trial& trial : series_->trials) {
    for (int axis = 0; axis < 2; ++axis) {
      spans_[axis] = std::max(spans_[axis], trial.at[axis]);
      if (steps_[axis] == 0) steps_[axis] = trial.at[axis];
    }
    const double value = valueOf(trial.outcome, &ActionGap::raw);
    if (measure == ErrorMeasure::Field && trial.outcome.footing() == Footing::Lattice && !isGrid()) scale_.low = -7;
    if (value > scale_.valueAt(1) && measure != ErrorMeasure::Degrees)
      scale_.high = measure == ErrorMeasure::Field ? 1 : 3;
  }
  if (isGrid()) scale_ = measure == ErrorMeasure::Field ? LogScale{-2, 0} : LogScale{-1, 1};
  if (series_->axes[0].ends_with("°") && !isGrid()) spans_[0] = spans_[0] > 180 ? 360 : 180;
}

QRectF SeriesPlot::axesFor(double width) const {
  return {48, 20, width - 60, kHeight - (width < 600 ? 86 : 72)};
}

double SeriesPlot::valueOf(const Outcome& outcome, PoseGap ActionGap::* gap) const {
  if (measure_ == ErrorMeasure::Field) return outcome.fieldError();
  return measure_ == ErrorMeasure::Millimetres ? 1000 * outcome.gap(gap).metres : degrees(outcome.gap(gap).radians);
}

QString SeriesPlot::textOf(double value) const {
  if (measure_ != ErrorMeasure::Field) return QString::number(value, 'g', value < 99 ? 2 : 4);
  return value > 9e-4 ? QString::number(100 * value, 'g', 4) + '%' : numberText(value, 1).remove("1×");
}

double SeriesPlot::limitOf(const Outcome& outcome) const {
  const Tolerances& tolerances = series_->tolerances;
  if (measure_ == ErrorMeasure::Field)
    return outcome.onLattice && !series_->ofShifts ? tolerances.lattice : tolerances.field;
  return measure_ == ErrorMeasure::Millimetres ? 1000 * tolerances.tail.metres : degrees(tolerances.tail.radians);
}

QPointF SeriesPlot::placeOf(int trial, double width) const {
  const QRectF axes = axesFor(width);
  const auto& [scene, outcome, at] = series_->trials.at(trial);
  if (isGrid()) {
    return {axes.left() + axes.width() * (at[0] + steps_[0] / 2) / (spans_[0] + steps_[0]),
            axes.bottom() - axes.height() * (at[1] + steps_[1] / 2) / (spans_[1] + steps_[1])};
  }
  const double value = valueOf(outcome);
  return {axes.left() + 6 + (axes.width() - 12) * at[0] / std::max(spans_[0], 1e-9),
          heightOf(std::isnan(value) ? 0 : value, axes)};
}

std::optional<int> SeriesPlot::trialAt(const QPointF& point, double width) const {
  const auto distanceTo = [&](int trial) { return QLineF(placeOf(trial, width), point).length(); };
  const int nearest = std::ranges::min(std::views::iota(0, countOf(series_->trials)), {}, distanceTo);
  return (isGrid() ? axesFor(width).contains(point) : distanceTo(nearest) < 14) ? std::optional(nearest) : std::nullopt;
}

PlotTable SeriesPlot::numbers() const {
  PlotTable table{{"footing", "x", "y", "field_error", "millimetres", "degrees", "raw_millimetres", "raw_degrees",
                   "input_resampling_error", "share_lost"}};
  for (const auto& [scene, outcome, at] : series_->trials) {
    const PoseGap fair = outcome.gap();
    const PoseGap raw = outcome.gap(&ActionGap::raw);
    table.names << nameOf(outcome.footing());
    table.rows.push_back({at[0], isGrid() ? at[1] : NAN, outcome.fieldError(), 1000 * fair.metres,
                          degrees(fair.radians), 1000 * raw.metres, degrees(raw.radians), outcome.resampling,
                          outcome.shareLost});
  }
  return table;
}

void SeriesPlot::paintAxes(QPainter& painter, double width, const Theme& theme) const {
  const QRectF axes = axesFor(width);
  painter.setPen(QPen(theme.line, 1));
  painter.setBrush(theme.well);
  painter.drawRect(axes);
  paintText(painter, QRectF(axes.left(), 1, 0, 16), Qt::AlignLeft, measureName(measure_), theme.faintText, 11);
  paintText(painter, QRectF(axes.right(), axes.bottom() + 15, 0, 16), Qt::AlignRight,
            QString::fromStdString(series_->axes[0]), theme.faintText, 11);
  const auto paintLeft = [&](double y, const QString& text) {
    paintText(painter, QRectF(axes.left() - 5, y, 0, 0), Qt::AlignRight, text, theme.faintText, 10);
  };
  const double step = spans_[0] > 180 ? 90 : spans_[0] > 90 ? 45 : spans_[0] > 8 ? 4 : 1;
  for (int tick = 0; tick * step <= spans_[0]; ++tick) {
    const double x = isGrid() ? axes.width() * (tick * step + steps_[0] / 2) / (spans_[0] + steps_[0])
                              : 6 + (axes.width() - 12) * tick * step / std::max(spans_[0], 1e-9);
    paintLabel(painter, {axes.left() + x, axes.bottom() + 9}, QString::number(tick * step), theme.faintText, 10);
  }
  if (isGrid()) {
    paintLeft(9, QString::fromStdString(series_->axes[1]));
    for (int angle = 0; angle <= spans_[1]; angle += 90) {
      paintLeft(axes.bottom() - axes.height() * (angle + steps_[1] / 2) / (spans_[1] + steps_[1]),
                QString::number(angle));
    }
    return;
  }
  for (int power = scale_.low; power <= scale_.high; ++power) {
    const double y = heightOf(std::pow(10, power), axes);
    painter.setPen(QPen(theme.line, 0.5));
    painter.drawLine(QPointF(axes.left(), y), QPointF(axes.right(), y));
    paintLeft(y, (power == scale_.low ? "≤" : "") + textOf(std::pow(10, power)));
  }
}

void SeriesPlot::paintMarks(QPainter& painter, double width, const Theme& theme) const {
  const QRectF axes = axesFor(width);
  std::set<double> limits;
  for (const Trial& trial : series_->trials) limits.insert(limitOf(trial.outcome));
  painter.setPen(QPen(theme.faintText, 1, Qt::DashLine));
  for (const double limit : limits)
    painter.drawLine(QPointF(axes.left(), heightOf(limit, axes)), QPointF(axes.right(), heightOf(limit, axes)));
  for (int trial = 0; trial < countOf(series_->trials); ++trial) {
    const Outcome& outcome = series_->trials[trial].outcome;
    const QPointF place = placeOf(trial, width);
    if (std::isnan(valueOf(outcome))) continue;
    if (measure_ == ErrorMeasure::Field && outcome.resampling > 0)
      paintResampling(painter, {place.x(), heightOf(outcome.resampling, axes)}, theme);
    if (measure_ != ErrorMeasure::Field && outcome.jumped())
      paintRawGap(painter, {place.x(), heightOf(valueOf(outcome, &ActionGap::raw), axes)}, theme);
    paintMark(painter, place, outcome.footing(),
              !outcome.counts()                     ? theme.faintText
              : valueOf(outcome) > limitOf(outcome) ? theme.prediction
                                                    : theme.accent);
  }
}

void SeriesPlot::paintCells(QPainter& painter, double width, const Theme& theme) const {
  const QRectF axes = axesFor(width);
  const QSizeF size(axes.width() * steps_[0] / (spans_[0] + steps_[0]),
                    axes.height() * steps_[1] / (spans_[1] + steps_[1]));
  for (int trial = 0; trial < countOf(series_->trials); ++trial) {
    const Outcome& outcome = series_->trials[trial].outcome;
    if (std::isnan(valueOf(outcome))) continue;
    const double level = scale_.levelOf(valueOf(outcome));
    const QPointF place = placeOf(trial, width);
    painter.fillRect(QRectF(place - QPointF(size.width(), size.height()) / 2, size).adjusted(0.5, 0.5, -0.5, -0.5),
                     toQColor(heatColor(level)));
    if (outcome.footing() != Footing::Resampled)
      paintMark(painter, place, outcome.footing(), level < 0.6 ? Qt::white : Qt::black);
  }
  paintColorBar(
      painter, {axes.right() - 170, axes.bottom() + 32, 170, 7}, heatColor,
      [&](double level) {
        return (level == 0 ? "≤" : level == 1 ? "≥" : "") + textOf(scale_.valueAt(level));
      },
      theme.faintText);
}

void SeriesPlot::paintKey(QPainter& painter, double width, const Theme& theme) const {
  QPointF corner(8, axesFor(width).bottom() + 40);
  const auto add = [&](const QString& name, const auto& paint) {
    const double length = 26 + QFontMetricsF(painter.font()).horizontalAdvance(name);
    if (corner.x() + length > width - (isGrid() ? 180 : -16)) corner = {8, corner.y() + 15};
    paint(corner);
    paintText(painter, QRectF(corner + QPointF(9, 0), QSizeF()), Qt::AlignLeft, name, theme.faintText, 11);
    corner.rx() += length;
  };
  for (const Footing footing :
       {Footing::Lattice, Footing::Resampled, Footing::LeftGrid, Footing::Context, Footing::Cameras}) {
    if (series_->count(footing) == 0 || (isGrid() && footing == Footing::Resampled)) continue;
    add(nameOf(footing), [&](const QPointF& at) {
      paintMark(painter, at, footing, footing <= Footing::Resampled && !isGrid() ? theme.accent : theme.faintText);
    });
  }
  if (isGrid()) return;
  if (measure_ == ErrorMeasure::Field &&
      std::ranges::any_of(series_->trials, [](const Trial& trial) { return trial.outcome.resampling > 0; })) {
    add("the input's own resampling error", [&](const QPointF& at) { paintResampling(painter, at, theme); });
  }
  if (measure_ != ErrorMeasure::Field && series_->jumps() > 0) {
    add("raw gap of a jump to an equal mode", [&](const QPointF& at) { paintRawGap(painter, at, theme); });
  }
}

void SeriesPlot::paintBody(QPainter& painter, double width, const PlotStyle& style) const {
  paintAxes(painter, width, style.theme);
  isGrid() ? paintCells(painter, width, style.theme) : paintMarks(painter, width, style.theme);
  paintKey(painter, width, style.theme);
  if (!style.trial) return;
  painter.setPen(QPen(isGrid() ? QColor(Qt::white) : style.theme.text, 1.5));
  painter.setBrush(Qt::NoBrush);
  painter.drawEllipse(placeOf(*style.trial, width), 7.5, 7.5);
}

}  // namespace fourtran
