#pragma once

#include "model/inspect/directions.h"
#include "render/plots/orientation_plot.h"

namespace fourtran {

/// Where each of the gripper's three axes points, on equal-area discs of the upper and the lower hemisphere. Both are
/// seen from above, with x to the right and y up the page.
class PoleFigures final : public OrientationPlot {
 public:
  explicit PoleFigures(const Portrait& portrait);

  static QPointF positionOf(const Eigen::Vector3d& direction, int axis, double width);

  double peak() const override { return peak_; }
  std::vector<QPointF> placesOf(const Rotation& gripper, double width, const PlotStyle& style) const override;
  std::optional<Rotation> rotationAt(const QPointF& point, double width, const PlotStyle& style) const override;
  PlotTable numbers() const override;

 private:
  double bodyHeight(double width) const override;
  void paintBody(QPainter& painter, double width, const PlotStyle& style) const override;
  void paintBins(QPainter& painter, double width, const PlotStyle& style) const;

  double temperature_;
  std::array<std::vector<DirectionMass>, 3> marginals_;
  /// For each axis, at the pixels of the upper disc and then of the lower. Empty for bins, which are drawn as dots.
  std::array<Eigen::ArrayXf, 3> densities_;
  double peak_ = 0;
};

}  // namespace fourtran
