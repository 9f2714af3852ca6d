#pragma once

#include "model/symmetry/series.h"
#include "render/plots/log_scale.h"
#include "render/plots/plot.h"

namespace fourtran {

enum class ErrorMeasure : std::uint8_t { Field, Millimetres, Degrees };

/// The error of each trial of a series: as marks against its one axis, or as a heat map over two. A mark's form says
/// what the trial can show.
class SeriesPlot final : public Plot {
 public:
  static constexpr double kHeight = 214;

  /// It has at least one trial.
  SeriesPlot(std::shared_ptr<const Series> series, ErrorMeasure measure);

  const std::shared_ptr<const Series>& series() const { return series_; }
  QPointF placeOf(int trial, double width) const;
  std::optional<int> trialAt(const QPointF& point, double width) const;
  double bodyHeight(double /*width*/) const override { return kHeight; }
  PlotTable numbers() const override;

 private:
  bool isGrid() const { return !series_->axes[1].empty(); }
  QRectF axesFor(double width) const;
  double valueOf(const Outcome& outcome, PoseGap ActionGap::* gap = &ActionGap::fair) const;
  QString textOf(double value) const;
  /// The tolerance for this trial.
  double limitOf(const Outcome& outcome) const;
  double heightOf(double value, const QRectF& axes) const {
    return axes.bottom() - axes.height() * scale_.levelOf(value);
  }
  void paintBody(QPainter& painter, double width, const PlotStyle& style) const override;
  void paintAxes(QPainter& painter, double width, const Theme& theme) const;
  void paintMarks(QPainter& painter, double width, const Theme& theme) const;
  void paintCells(QPainter& painter, double width, const Theme& theme) const;
  void paintKey(QPainter& painter, double width, const Theme& theme) const;

  std::shared_ptr<const Series> series_;
  ErrorMeasure measure_;
  LogScale scale_;
  /// Of the trials' places, and the step between them on a grid.
  std::array<double, 2> spans_{};
  std::array<double, 2> steps_{};
};

}  // namespace fourtran
