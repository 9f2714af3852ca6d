#pragma once

#include "render/plots/pipeline_plot.h"
#include "widgets/controls.h"
#include "widgets/derived.h"
#include "widgets/intents.h"

namespace fourtran {

/// The policy's architecture, live. A click on a stage shows it in the 3D view.
class PipelinePanel : public QWidget {
 public:
  explicit PipelinePanel(Intents& intents);
  void display(const Picture& picture);

  /// Null while there is none. It is worked out only while the panel is shown.
  const PipelinePlot* plot() const { return plot_.value().get(); }
  QWidget& canvas() const { return *canvas_; }

 protected:
  void showEvent(QShowEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void paintPlot(QPainter& painter, const QRectF& area) const;
  const PipelinePlot::Node* nodeAt(const QPointF& point) const;
  void showNote(const PipelinePlot::Node* pointed);

  Intents& intents_;
  Picture picture_;
  QWidget* canvas_;
  QLabel* note_;
  Derived<std::shared_ptr<const Answer>, PipelinePlot> plot_;
};

}  // namespace fourtran
