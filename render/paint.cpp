#include "render/paint.h"

#include "model/group/pose.h"

namespace fourtran {

void paintText(QPainter& painter, const QRectF& box, Qt::Alignment alignment, const QString& text, const QColor& color,
               double pixels) {
  if (text.isEmpty()) return;
  QFont font = painter.font();
  font.setPixelSize(qRound(pixels));
  painter.setFont(font);
  painter.setPen(color);
  painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter | Qt::TextDontClip), text);
}

void paintLabel(QPainter& painter, const QPointF& centre, const QString& text, const QColor& color, double pixels) {
  paintText(painter, QRectF(centre - QPointF(100, 10), QSizeF(200, 20)), Qt::AlignHCenter, text, color, pixels);
}

void paintColorBar(QPainter& painter, const QRectF& bar, const std::function<Color(double)>& colorAt,
                   const std::function<QString(double)>& labelAt, const QColor& text) {
  QLinearGradient colors(bar.topLeft(), bar.topRight());
  for (int stop = 0; stop <= 16; ++stop) colors.setColorAt(stop / 16.0, toQColor(colorAt(stop / 16.0)));
  painter.setPen(Qt::NoPen);
  painter.setBrush(colors);
  painter.drawRoundedRect(bar, 2, 2);
  const QRectF labels(bar.bottomLeft(), QSizeF(bar.width(), 16));
  for (const auto& [alignment, level] :
       {std::pair{Qt::AlignLeft, 0.0}, {Qt::AlignHCenter, 0.5}, {Qt::AlignRight, 1.0}}) {
    paintText(painter, labels, alignment, labelAt(level), text, 11);
  }
}

void paintHueRing(QPainter& painter, const QPointF& centre, double radius, Hues hues) {
  // SVG has no conical gradient.
  constexpr int kArcs = 36;
  constexpr int kArc = 360 * 16 / kArcs;
  const QRectF ring(centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
  painter.setBrush(Qt::NoBrush);
  for (int arc = 0; arc < kArcs; ++arc) {
    painter.setPen(QPen(toQColor(twistColor(2 * kPi * arc / kArcs, hues)), 0.45 * radius, Qt::SolidLine, Qt::FlatCap));
    painter.drawArc(ring, arc * kArc - kArc / 2, 3 * kArc / 2);
  }
}

QString numberText(double number, int digits) {
  const double size = QString::number(std::abs(number), 'e', digits - 1).toDouble();
  const QString sign = number < 0 ? "−" : "";
  if (size == 0 || !std::isfinite(size)) return sign + QString::number(size);
  if (size >= 1e-3 && size < 1e4) {
    const int places = std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(size))));
    return sign + QString::number(std::abs(number), 'f', places);
  }
  const QStringList parts = QString::number(size, 'e', digits - 1).split('e');
  QString exponent;
  for (const QChar digit : QString::number(parts.back().toInt())) {
    exponent += digit == '-' ? QChar(u'⁻') : QStringView(u"⁰¹²³⁴⁵⁶⁷⁸⁹")[digit.digitValue()];
  }
  return sign + parts.front() + "×10" + exponent;
}

QString percentText(double share) {
  if (share > 0.9995) return share > 0.99995 ? "100%" : QString::number(100 * share, 'f', 2) + '%';
  return (share < 0.001 ? numberText(100 * share) : QString::number(100 * share, 'f', 1)) + '%';
}

}  // namespace fourtran
