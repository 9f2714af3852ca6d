#pragma once

#include <QImage>
#include <stop_token>

#include "model/policy/decision.h"
#include "render/plots/plot.h"

namespace fourtran {

/// The policy's architecture, with a small picture and the time of each stage as it ran for one decision.
class PipelinePlot final : public Plot {
 public:
  struct Node {
    /// As `StageVoxels` takes it.
    std::string name;
    QString note;
    std::optional<double> milliseconds;
    int column = 0;
    double row = 0;
    QImage thumbnail;
  };

  /// It may wait for another process. Throws InputError, and Cancelled when stopped.
  explicit PipelinePlot(const Decision& decision, const std::stop_token& stop = {});

  const std::vector<Node>& nodes() const { return nodes_; }
  QRectF boxOf(const Node& node, double width) const;

  double pageWidth() const override { return 760; }
  PlotTable numbers() const override;

 private:
  double bodyHeight(double width) const override;
  void paintBody(QPainter& painter, double width, const PlotStyle& style) const override;

  std::vector<Node> nodes_;
  /// From one node to another, by their indices.
  std::vector<std::pair<int, int>> arrows_;
  int columns_ = 2;
  int rows_ = 1;
};

}  // namespace fourtran
