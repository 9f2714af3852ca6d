#pragma once

#include "render/plots/plot.h"
#include "render/plots/portrait.h"

namespace fourtran {

/// Both need a portrait that has coefficients. Neither follows its temperature.

/// The sum of the squares of each degree's coefficients.
class PowerPlot final : public Plot {
 public:
  explicit PowerPlot(const Portrait& portrait);

  double peak() const override;
  PlotTable numbers() const override;

 private:
  double bodyHeight(double /*width*/) const override { return 170; }
  void paintBody(QPainter& painter, double width, const PlotStyle& style) const override;

  std::vector<double> powers_;
};

/// Each degree's block of coefficients as a heat map.
class BlockPlot final : public Plot {
 public:
  explicit BlockPlot(const Portrait& portrait);

  double peak() const override;
  PlotTable numbers() const override;
  /// Where each degree's block is drawn.
  std::vector<QRectF> framesFor(double width) const;

 private:
  double bodyHeight(double width) const override { return framesFor(width).back().bottom() + 40; }
  void paintBody(QPainter& painter, double width, const PlotStyle& style) const override;

  std::vector<Rows<float>> blocks_;
};

}  // namespace fourtran
