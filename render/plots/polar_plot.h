#pragma once

#include "model/inspect/rose.h"
#include "render/plots/orientation_plot.h"

namespace fourtran {

/// A planar distribution over the gripper's yaw, as seen from above. A sector's area is its probability.
class PolarPlot final : public OrientationPlot {
 public:
  explicit PolarPlot(const Portrait& portrait);

  /// In multiples of uniform.
  double peak() const override { return peak_; }
  std::vector<QPointF> placesOf(const Rotation& gripper, double width, const PlotStyle& style) const override;
  std::optional<Rotation> rotationAt(const QPointF& point, double width, const PlotStyle& style) const override;
  PlotTable numbers() const override;

 private:
  double bodyHeight(double width) const override;
  void paintBody(QPainter& painter, double width, const PlotStyle& style) const override;

  double temperature_;
  std::vector<Petal> petals_;
  double peak_;
};

/// One such distribution less another.
class PolarDifference final : public Plot {
 public:
  /// Both must be finite, and of one kind.
  PolarDifference(const RotationFunction& actual, const RotationFunction& predicted, double temperature);

  double bodyHeight(double width) const override;
  PlotTable numbers() const override;

 private:
  void paintBody(QPainter& painter, double width, const PlotStyle& style) const override;

  /// Their masses have signs.
  std::vector<Petal> changes_;
  double peak_;
  double moved_ = 0;
};

}  // namespace fourtran
