#include "widgets/lab/series_view.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>
#include "render/paint.h"
#include "render/symmetry_text.h"
#include "widgets/canvas.h"
#include "widgets/controls.h"
#include "widgets/plot_export.h"

namespace fourtran {
namespace {

std::optional<int> trialPosedAs(const Series& series, const Scene& scene) {
  const auto found = std::ranges::find_if(series.trials, [&](const Trial& trial) {
    return std::ranges::equal(trial.scene.objects, scene.objects,
                              [](const SceneObject& a, const SceneObject& b) { return a.pose.isApprox(b.pose); });
  });
  return found == series.trials.end() ? std::nullopt : std::optional(static_cast<int>(found - series.trials.begin()));
}

QString trialText(const Outcome& outcome, bool withTurns) {
  const QString errors =
      QString("field %1, off by %2").arg(errorText(outcome.fieldError()), gapText(outcome.gap(&ActionGap::raw)));
  return withTurns
             ? QString("g1 %1, g2 %2: ").arg(turnText(outcome.g1.linear()), turnText(outcome.g2.linear())) + errors
             : errors;
}

}  // namespace

SeriesView::SeriesView(Intents& intents, const QString& name, const QList<QWidget*>& before)
    : intents_(intents),
      measure_(choiceBox(name + " measure", {"Field", "Gap, mm", "Gap, °"}, "Which error is drawn")),
      canvas_(new Canvas(std::bind_front(&SeriesView::paintPlot, this))) {
  setObjectName(name);
  QToolButton* write = flatButton("Export " + name, "Export…", "Write the plot as PDF, SVG or PNG, with its numbers");
  export_ = write;
  auto* row = new QHBoxLayout;
  for (QWidget* control : before) row->addWidget(control);
  row->addStretch();
  measure_->setMinimumContentsLength(7);
  row->addWidget(measure_);
  row->addWidget(write);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(2);
  column->addLayout(row);
  column->addWidget(canvas_, 1);
  canvas_->setMinimumSize(300, SeriesPlot::kHeight + 4);
  canvas_->setMouseTracking(true);
  canvas_->installEventFilter(this);
  connect(measure_, &QComboBox::currentIndexChanged, this, [this] { show(plot_ ? plot_->series() : nullptr); });
  connect(write, &QToolButton::clicked, this, [this, name] { exportPlots(this, name, {plot_}, {PlotStyle()}); });
}

void SeriesView::show(std::shared_ptr<const Series> series) {
  plot_ = series ? std::make_shared<SeriesPlot>(std::move(series), static_cast<ErrorMeasure>(measure_->currentIndex()))
                 : nullptr;
  pointed_.reset();
  canvas_->update();
}

void SeriesView::display(const Picture& picture, std::shared_ptr<const Series> series, const QString& absence) {
  if (series && series->trials.empty()) series.reset();
  posed_ = series ? trialPosedAs(*series, picture.scene) : std::nullopt;
  theme_ = picture.theme;
  absence_ = absence;
  if (series != (plot_ ? plot_->series() : nullptr)) {
    // Bare poses have no field.
    if (series && std::isnan(series->fieldError(0.5)) && measure_->currentIndex() == 0) measure_->setCurrentIndex(1);
    show(std::move(series));
  }
  export_->setEnabled(plot_ != nullptr);
  canvas_->update();
}

void SeriesView::paintPlot(QPainter& painter, const QRectF& area) const {
  if (!plot_) {
    painter.setPen(theme_.faintText);
    painter.drawText(area.adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, absence_);
    return;
  }
  plot_->paint(painter, area.width(), {.theme = theme_, .trial = pointed_ ? pointed_ : posed_, .captioned = false});
  const bool roomy = area.width() > 800;
  const QString text = pointed_ ? trialText(plot_->series()->trials[*pointed_].outcome, roomy)
                                : plot_->caption().front() + ". Click a point to pose the scene.";
  // Beside the plot's own heading where there is room, and else over it while a trial is pointed at.
  if (!roomy && !pointed_) return;
  if (!roomy) painter.fillRect(QRectF(0, 0, area.width(), 18), theme_.panel);
  paintText(painter, QRectF(0, 1, area.width() - 12, 16), Qt::AlignRight, text, theme_.text, 11);
}

bool SeriesView::eventFilter(QObject* /*watched*/, QEvent* event) {
  const bool mouse = event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonPress;
  if (!plot_ || (!mouse && event->type() != QEvent::Leave)) return false;
  pointed_ = mouse ? plot_->trialAt(static_cast<QMouseEvent&>(*event).position(), canvas_->width()) : std::nullopt;
  canvas_->setCursor(pointed_ ? Qt::PointingHandCursor : Qt::ArrowCursor);
  canvas_->update();
  if (pointed_ && event->type() == QEvent::MouseButtonPress) {
    // A copy, since the answer to this may replace the plot.
    const std::shared_ptr<const Series> series = plot_->series();
    Q_EMIT intents_.poseAs(*series, *pointed_);
  }
  return mouse;
}

}  // namespace fourtran
