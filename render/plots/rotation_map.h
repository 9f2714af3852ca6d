#pragma once

#include "model/inspect/directions.h"
#include "render/plots/orientation_plot.h"

namespace fourtran {

/// The gripper's orientations on a Mollweide map: a dot sits where one of its axes points, its area is its probability,
/// and its hue is the twist about that axis. Where several twists share a direction, the dot is cut like a pie, so that
/// none hides another.
///
/// The middle of the map is straight down, so that top-down grasps are far from the poles and the rim.
class RotationMap final : public OrientationPlot {
 public:
  explicit RotationMap(const Portrait& portrait);

  static QPointF positionOf(const Eigen::Vector3d& direction, double width);

  /// The empty map, with its directions named. Returns its outline.
  static QRectF paintGround(QPainter& painter, double width, const Theme& theme);

  /// The mass of a dot whose radius would be one radian.
  double peak() const override { return peak_; }
  std::vector<QPointF> placesOf(const Rotation& gripper, double width, const PlotStyle& style) const override;
  std::optional<Rotation> rotationAt(const QPointF& point, double width, const PlotStyle& style) const override;
  PlotTable numbers() const override;

 private:
  double bodyHeight(double width) const override;
  void paintBody(QPainter& painter, double width, const PlotStyle& style) const override;

  int axis_;
  double temperature_;
  bool ofBins_;
  bool uniform_ = false;
  double peak_ = 0;
  std::vector<DirectionMass> dots_;
  std::vector<DirectionMass> eulerDots_;
};

}  // namespace fourtran
