#include "widgets/plot_view.h"

#include <QMouseEvent>

namespace fourtran {

PlotView::PlotView(Intents& intents) : intents_(intents) {
  QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
  policy.setHeightForWidth(true);
  setSizePolicy(policy);
  setMinimumWidth(330);
  setMouseTracking(true);
  setObjectName("plots");
}

void PlotView::display(const Picture& picture, std::shared_ptr<const VoxelPlots> plots, const QString& absence) {
  const auto look = [this] {
    return std::tuple(plots_, absence_, style_.theme, style_.hues, style_.stale, style_.pointed);
  };
  const auto before = look();
  // While there are none it keeps its height, so that the panel does not jump.
  const bool resized = plots && plots != plots_;
  plots_ = std::move(plots);
  absence_ = absence;
  phase_ = picture.phase;
  level_ = picture.lens.rotations.level;
  style_.theme = picture.theme;
  style_.hues = picture.lens.hues;
  style_.stale = picture.stale;
  style_.pointed = picture.preview ? std::optional<Rotation>(picture.preview->linear()) : std::nullopt;
  if (resized && heightForWidth(width()) != height()) updateGeometry();
  if (look() != before) update();
}

void PlotView::setModes(std::vector<std::vector<Mode>> modes) {
  modes_ = std::move(modes);
  update();
}

std::vector<PlotStyle> PlotView::stylesFor(const Theme& theme) const {
  std::vector<PlotStyle> styles(2, style_);
  for (std::size_t spot = 0; spot < styles.size(); ++spot) {
    styles[spot].theme = theme;
    if (spot < modes_.size()) styles[spot].modes = modes_[spot];
  }
  return styles;
}

std::vector<PlotView::Placed> PlotView::layOut(double width) const {
  constexpr double kGap = 12;
  std::vector<Placed> placed;
  if (!plots_) return placed;
  const int columns = width >= 640 ? countOf(plots_->spots) : 1;
  const double each = (width - kGap * (columns - 1)) / columns;
  double top = 0;
  double bottom = 0;
  for (int row = 0; row < countOf(plots_->rows); ++row) {
    for (int spot = 0; spot < countOf(plots_->spots); ++spot) {
      if (spot % columns == 0) top = placed.empty() ? 0 : bottom + kGap;
      placed.push_back(
          {row, spot, {spot % columns * (each + kGap), top, each, plots_->rows[row][spot]->heightFor(each)}});
      bottom = std::max(bottom, placed.back().frame.bottom());
    }
  }
  return placed;
}

QRectF PlotView::frameOf(int row, int spot) const {
  return layOut(width()).at(row * plots_->spots.size() + spot).frame;
}

int PlotView::heightForWidth(int width) const {
  double bottom = plots_ ? 0 : 280;
  for (const Placed& placed : layOut(width)) bottom = std::max(bottom, placed.frame.bottom());
  return qRound(bottom);
}

void PlotView::paintEvent(QPaintEvent* event) {
  QPainter painter(this);
  painter.setPen(style_.theme.faintText);
  if (!plots_) painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, absence_);
  std::vector<PlotStyle> styles = stylesFor(style_.theme);
  for (const auto& [row, spot, frame] : layOut(width())) {
    if (!frame.intersects(event->rect())) continue;
    styles[spot].peak = sharedPeak(plots_->rows[row]);
    painter.setTransform(QTransform::fromTranslate(frame.left(), frame.top()));
    plots_->rows[row][spot]->paint(painter, frame.width(), styles[spot]);
  }
}

std::optional<PlotView::Pointed> PlotView::pointedAt(const QPointF& point) const {
  for (const auto& [row, spot, frame] : layOut(width())) {
    if (!frame.contains(point) || plots_->spots[spot].phase != phase_) continue;
    if (const auto rotation = plots_->rows[row][spot]->rotationAt(point - frame.topLeft(), frame.width(), style_)) {
      return Pointed{spot, plots_->spots[spot].gripperFor(*rotation, level_)};
    }
  }
  return {};
}

void PlotView::moveTo(const QMouseEvent& event) {
  const QPointF travel = event.position() - lastDragged_;
  if (event.buttons() == Qt::NoButton) {
    const std::optional<Pointed> pointed = pointedAt(event.position());
    setCursor(pointed && pointed->spot == 0 ? Qt::PointingHandCursor : Qt::ArrowCursor);
    Q_EMIT intents_.preview(pointed ? std::optional(pointed->gripper) : std::nullopt);
  } else if (dragged_ || travel.manhattanLength() > 3) {
    dragged_ = true;
    lastDragged_ = event.position();
    style_.camera = turnX(0.01 * travel.y()) * style_.camera * turnZ(0.01 * travel.x());
    update();
  }
}

bool PlotView::event(QEvent* event) {
  if (event->type() == QEvent::MouseButtonPress) {
    lastDragged_ = static_cast<QMouseEvent&>(*event).position();
    dragged_ = false;
  } else if (event->type() == QEvent::MouseMove) {
    moveTo(static_cast<QMouseEvent&>(*event));
  } else if (event->type() == QEvent::MouseButtonRelease) {
    const bool clicked = !dragged_ && static_cast<QMouseEvent&>(*event).button() == Qt::LeftButton;
    if (const auto pointed = pointedAt(lastDragged_); clicked && pointed && pointed->spot == 0)
      Q_EMIT intents_.choose(phase_, pointed->gripper);
  } else {
    if (event->type() == QEvent::Leave) Q_EMIT intents_.preview({});
    return QWidget::event(event);
  }
  return true;
}

}  // namespace fourtran
