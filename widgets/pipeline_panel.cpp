#include "widgets/pipeline_panel.h"

#include <QMouseEvent>

#include "widgets/canvas.h"
#include "widgets/plot_export.h"
#include "widgets/style.h"

namespace fourtran {

PipelinePanel::PipelinePanel(Intents& intents)
    : intents_(intents),
      canvas_(new Canvas(std::bind_front(&PipelinePanel::paintPlot, this))),
      note_(faintLabel()),
      plot_(this, [this] {
        if (plot() != nullptr) canvas_->setFixedHeight(qRound(plot()->heightFor(canvas_->width())));
        canvas_->update();
      }) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(12, 6, 12, 4);
  QToolButton* write = flatButton("Export pipeline", "Export…", "Write the figure as PDF, SVG or PNG, with its times");
  grid->addWidget(note_, 0, 0);
  grid->addWidget(write, 0, 1);
  grid->addWidget(canvas_, 1, 0, 1, 2);
  grid->setColumnStretch(0, 1);
  note_->setMinimumWidth(1);
  canvas_->setFixedHeight(90);
  canvas_->setMouseTracking(true);
  canvas_->installEventFilter(this);
  showNote(nullptr);
  connect(write, &QToolButton::clicked, this, [this] {
    if (plot() != nullptr) exportPlots(this, "pipeline", {plot_.value()}, {PlotStyle()});
  });
}

void PipelinePanel::display(const Picture& picture) {
  picture_ = picture;
  if (!picture.answer || !isVisible()) {
    plot_.clear();
  } else {
    plot_.want(picture.answer,
               [answer = picture.answer](const std::stop_token& stop) { return PipelinePlot(answer->decision, stop); });
  }
  canvas_->update();
}

void PipelinePanel::showEvent(QShowEvent* /*event*/) {
  display(picture_);
}

void PipelinePanel::paintPlot(QPainter& painter, const QRectF& area) const {
  if (plot() == nullptr) {
    paintText(painter, area, Qt::AlignHCenter, picture_.answer ? QString::fromStdString(plot_.problem()) : "No answer",
              picture_.theme.faintText, 12);
    return;
  }
  const Layers& layers = picture_.layers;
  plot()->paint(painter, area.width(),
                {.theme = picture_.theme,
                 .stale = picture_.stale,
                 .stage = layers.voxels ? std::optional(layers.stage) : std::nullopt});
}

const PipelinePlot::Node* PipelinePanel::nodeAt(const QPointF& point) const {
  if (plot() == nullptr) return nullptr;
  const auto node = std::ranges::find_if(
      plot()->nodes(), [&](const auto& one) { return plot()->boxOf(one, canvas_->width()).contains(point); });
  return node == plot()->nodes().end() ? nullptr : &*node;
}

void PipelinePanel::showNote(const PipelinePlot::Node* pointed) {
  canvas_->setCursor(pointed != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
  note_->setText(pointed != nullptr && !pointed->note.isEmpty()
                     ? pointed->note
                     : "Click a stage to see it in 3D. The left panel steps through its channels.");
}

bool PipelinePanel::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Leave) showNote(nullptr);
  if (event->type() != QEvent::MouseMove && event->type() != QEvent::MouseButtonPress) return false;
  const PipelinePlot::Node* node = nodeAt(static_cast<QMouseEvent&>(*event).position());
  showNote(node);
  if (node != nullptr && event->type() == QEvent::MouseButtonPress) {
    Layers layers = picture_.layers;
    // A second click puts the meshes back.
    layers.voxels = !layers.voxels || layers.stage != node->name;
    layers.stage = layers.voxels ? node->name : "";
    layers.channel.reset();
    Q_EMIT intents_.setLayers(layers);
  }
  return true;
}

}  // namespace fourtran
