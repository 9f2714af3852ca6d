#include "render/plots/error_bars.h"

#include <QPainter>
#include <bit>
#include "render/paint.h"
#include "render/plots/log_scale.h"
#include "render/symmetry_text.h"

namespace fourtran {
namespace {

/// Root mean squares over every trial, by how far a voxel lies from the grid's faces.
std::vector<ErrorBars::Bar> errorsByDepth(const Series& series) {
  constexpr std::array kNames{"on a face", "1 voxel in", "2 to 3 in", "4 to 7 in", "8 or more in"};
  std::array<std::pair<double, int>, kNames.size()> sums{};
  for (const Trial& trial : series.trials) {
    for (const std::optional<FieldDifference>& field : trial.outcome.fields) {
      if (!field || !trial.outcome.onLattice) continue;
      for (const FieldDifference::Probe& probe : field->probes) {
        auto& [squares, count] =
            sums.at(std::min<std::size_t>(std::bit_width(static_cast<unsigned>(probe.depth)), kNames.size() - 1));
        squares += probe.error * probe.error;
        ++count;
      }
    }
  }
  std::vector<ErrorBars::Bar> bars;
  for (std::size_t band = 0; band < sums.size(); ++band) {
    if (sums[band].second > 0) bars.push_back({kNames[band], std::sqrt(sums[band].first / sums[band].second)});
  }
  return bars;
}

std::vector<ErrorBars::Bar> errorsByDegree(const Series& series, double fraction) {
  std::vector<ErrorBars::Bar> bars;
  for (const Phase phase : kPhases) {
    const std::vector<double> errors = series.errorByDegree(phase, fraction);
    for (int l = 0; l < countOf(errors); ++l)
      bars.push_back({QString("%1, ℓ = %2").arg(nameOf(phase)).arg(l), errors[l]});
  }
  return bars;
}

}  // namespace

PlotRow ErrorBars::of(const Check& check) {
  std::vector<Bar> stages;
  stages.reserve(check.diagnosis.stages.size());
  for (const StageError& stage : check.diagnosis.stages)
    stages.push_back({QString::fromStdString(stage.name), stage.error});
  PlotRow plots;
  const auto add = [&](const QStringList& caption, const std::vector<Bar>& bars, double tolerance) {
    if (!bars.empty()) plots.push_back(std::make_shared<ErrorBars>(caption, bars, tolerance));
  };
  const double exact = check.lattice.tolerances.lattice;
  add({"By stage", "The worst of a few lattice rotations, in the order in which the stages are computed."}, stages,
      exact);
  add({"By place in the grid", "Under lattice rotations, relative to a typical voxel around the modes."},
      errorsByDepth(check.lattice), exact);
  add({"By degree, on the lattice", "The worst lattice rotation, relative to each degree's own size."},
      errorsByDegree(check.lattice, 1), exact);
  add({"By degree, for arbitrary pairs",
       "The median around the modes, relative to each degree's own size. Only their total is judged."},
      errorsByDegree(check.pairs, 0.5), INFINITY);
  return plots;
}

PlotTable ErrorBars::numbers() const {
  PlotTable table{{"name", "error"}};
  for (const auto& [name, error] : bars_) {
    table.names << name;
    table.rows.push_back({error});
  }
  return table;
}

void ErrorBars::paintBody(QPainter& painter, double width, const PlotStyle& style) const {
  const Theme& theme = style.theme;
  const LogScale scale{std::isfinite(tolerance_) ? -8 : -3, 0};
  const QRectF axes(96, 4, width - 156, pitch() * countOf(bars_));
  const auto xOf = [&](double error) { return axes.left() + axes.width() * scale.levelOf(error); };
  painter.fillRect(axes, theme.well);
  for (int row = 0; row < countOf(bars_); ++row) {
    const auto& [name, error] = bars_[row];
    const QRectF line(0, axes.top() + row * pitch(), width, pitch());
    paintText(painter, line.adjusted(0, 0, axes.left() - 6 - width, 0), Qt::AlignRight,
              QFontMetricsF(painter.font()).elidedText(name.simplified(), Qt::ElideMiddle, 88), theme.text, 11);
    paintText(painter, line.adjusted(axes.right() + 6, 0, 0, 0), Qt::AlignLeft, errorText(error), theme.faintText, 11);
    if (std::isnan(error)) continue;
    painter.fillRect(
        QRectF(axes.left(), line.top() + 0.2 * pitch(), std::max(1.5, xOf(error) - axes.left()), 0.6 * pitch()),
        !std::isfinite(tolerance_) ? theme.faintText
        : error > tolerance_       ? theme.prediction
                                   : theme.accent);
  }
  for (const double end : {scale.valueAt(0), scale.valueAt(1)})
    paintLabel(painter, {xOf(end), axes.bottom() + 9}, errorText(end).remove("1.0×"), theme.faintText, 10);
  if (!std::isfinite(tolerance_)) return;
  painter.setPen(QPen(theme.faintText, 1, Qt::DashLine));
  painter.drawLine(QPointF(xOf(tolerance_), axes.top()), QPointF(xOf(tolerance_), axes.bottom()));
  paintLabel(painter, {xOf(tolerance_), axes.bottom() + 9}, axes.width() > 130 ? "tolerance" : "limit", theme.faintText,
             10);
}

}  // namespace fourtran
