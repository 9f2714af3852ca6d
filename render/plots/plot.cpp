#include "render/plots/plot.h"

namespace fourtran {
namespace {

constexpr int kWrapped = Qt::AlignLeft | Qt::AlignTop | Qt::TextWordWrap;

QFont captionFont() {
  QFont font;
  font.setPixelSize(11);
  // Hinted widths would wrap differently at each scale.
  font.setHintingPreference(QFont::PreferNoHinting);
  return font;
}

double heightOfParagraph(const QString& text, double width) {
  return std::ceil(QFontMetricsF(captionFont()).boundingRect(QRectF(0, 0, width, 0), kWrapped, text).height()) + 2;
}

}  // namespace

double Plot::heightFor(double width) const {
  double height = bodyHeight(width);
  for (const QString& paragraph : caption_) height += heightOfParagraph(paragraph, width);
  return height;
}

void Plot::paint(QPainter& painter, double width, const PlotStyle& style) const {
  painter.save();
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  painter.setFont(captionFont());
  paintBody(painter, width, style);
  painter.setFont(captionFont());
  double top = bodyHeight(width);
  for (const QString& paragraph : caption_) {
    if (!style.captioned) break;
    const double height = heightOfParagraph(paragraph, width);
    painter.setPen(&paragraph == &caption_.front() ? style.theme.text : style.theme.faintText);
    painter.drawText(QRectF(0, top, width, height), kWrapped | Qt::TextDontClip, paragraph);
    top += height;
  }
  painter.restore();
}

void Remark::paintBody(QPainter& painter, double width, const PlotStyle& style) const {
  const QRectF box(1, 4, width - 2, bodyHeight(width) - 10);
  painter.setPen(QPen(style.theme.line, 1, Qt::DashLine));
  painter.setBrush(Qt::NoBrush);
  painter.drawRoundedRect(box, 6, 6);
  painter.setPen(style.theme.faintText);
  painter.drawText(box.adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, reason_);
}

}  // namespace fourtran
