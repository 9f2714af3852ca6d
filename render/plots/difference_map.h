#pragma once

#include "model/field/rotation_function.h"
#include "render/plots/plot.h"

namespace fourtran {

/// One distribution over orientations less another, on the rotation map. Each direction has two half discs: what has
/// been gained there, over all twists, and what has been lost. So a change of twist alone shows too.
class DifferenceMap final : public Plot {
 public:
  /// Both must be finite.
  DifferenceMap(const RotationFunction& actual, const RotationFunction& predicted, double temperature, int axis);

  /// The total variation: the share of the probability that has moved.
  double moved() const { return moved_; }
  double bodyHeight(double width) const override { return width / 2 + 58; }
  PlotTable numbers() const override;

 private:
  struct Change {
    Eigen::Vector3d direction;
    double gained = 0;
    double lost = 0;
  };

  void paintBody(QPainter& painter, double width, const PlotStyle& style) const override;

  std::vector<Change> changes_;
  /// The most probability that either has in one direction.
  double heaviest_ = 0;
  double moved_ = 0;
};

}  // namespace fourtran
