#pragma once

#include "model/symmetry/check.h"
#include "render/plots/plot.h"

namespace fourtran {

/// Named relative errors, as bars on a scale of powers of ten. Those past the tolerance are red.
class ErrorBars final : public Plot {
 public:
  struct Bar {
    QString name;
    /// NaN if it could not be measured.
    double error;
  };

  ErrorBars(QStringList caption, std::vector<Bar> bars, double tolerance)
      : Plot(std::move(caption)), bars_(std::move(bars)), tolerance_(tolerance) {}

  /// A check's error by stage, by degree and by place, as far as it has those.
  static PlotRow of(const Check& check);

  double bodyHeight(double /*width*/) const override { return pitch() * countOf(bars_) + 24; }
  PlotTable numbers() const override;

 private:
  double pitch() const { return bars_.size() > 10 ? 13 : 19; }
  void paintBody(QPainter& painter, double width, const PlotStyle& style) const override;

  std::vector<Bar> bars_;
  double tolerance_;
};

}  // namespace fourtran
