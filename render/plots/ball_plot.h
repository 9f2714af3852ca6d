#pragma once

#include "render/plots/orientation_plot.h"

namespace fourtran {

/// Orientations as points in a ball of radius 180°: the turn, as axis times angle in the world's frame, that takes a
/// gripper pointing straight down to each. Top-down grasps are then along its vertical, and not split by its surface.
class BallPlot final : public OrientationPlot {
 public:
  explicit BallPlot(const Portrait& portrait);

  double peak() const override { return std::max(2.0, beads_.back().density); }
  std::vector<QPointF> placesOf(const Rotation& gripper, double width, const PlotStyle& style) const override;
  std::optional<Rotation> rotationAt(const QPointF& point, double width, const PlotStyle& style) const override;
  PlotTable numbers() const override;

 private:
  struct Bead {
    Eigen::Vector3d turn;
    double density;
    double probability;
  };

  /// Thinnest first.
  static std::vector<Bead> beadsOf(const RotationDistribution& distribution, double mass, int most);
  double bodyHeight(double width) const override;
  void paintBody(QPainter& painter, double width, const PlotStyle& style) const override;

  double temperature_;
  std::vector<Bead> beads_;
  std::vector<Bead> eulerBeads_;
};

}  // namespace fourtran
