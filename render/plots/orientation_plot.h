#pragma once

#include "render/plots/plot.h"
#include "render/plots/portrait.h"

namespace fourtran {

/// A plot in which orientations have places. It marks the prediction, the demonstration, the modes and the mouse.
class OrientationPlot : public Plot {
 public:
  /// Each place where the orientation is drawn.
  virtual std::vector<QPointF> placesOf(const Rotation& gripper, double width, const PlotStyle& style) const = 0;

 protected:
  static constexpr double kKeyHeight = 62;

  OrientationPlot(const Portrait& portrait, const QString& reading, bool overlaysEulerHeads);

  /// The marks on the plot, and their key at the left of the strip that starts at `keyTop`.
  void paintMarks(QPainter& painter, double width, double keyTop, const PlotStyle& style) const;
  /// A bar of densities from zero to `peak`, at the right of that strip.
  static void paintDensityKey(QPainter& painter, double width, double keyTop, double peak, const PlotStyle& style);
  /// `level` is the root of a density's share of the peak, so that a ring shows beside a point.
  static QColor densityColor(double level, const PlotStyle& style);

 private:
  std::optional<Rotation> chosen_;
  std::optional<Rotation> demonstrated_;
  bool demonstratedHere_;
  std::optional<Rotation> eulerArgmax_;
};

}  // namespace fourtran
