#pragma once

#include <QPainter>
#include <functional>

#include "render/theme.h"

namespace fourtran {

/// What the plots and the legend both draw. All of it stays text and vectors in an SVG or a PDF.

/// Draws one line of text in the painter's font family, at a size in pixels.
void paintText(QPainter& painter, const QRectF& box, Qt::Alignment alignment, const QString& text, const QColor& color,
               double pixels);

/// The same, centred on a point.
void paintLabel(QPainter& painter, const QPointF& centre, const QString& text, const QColor& color, double pixels = 11);

/// With labels under its two ends and its middle. Both functions take a level from 0 to 1.
void paintColorBar(QPainter& painter, const QRectF& bar, const std::function<Color(double)>& colorAt,
                   const std::function<QString(double)>& labelAt, const QColor& text);

void paintHueRing(QPainter& painter, const QPointF& centre, double radius, Hues hues);

/// With powers of ten raised where plain decimals would run long.
QString numberText(double number, int digits = 2);

/// A share from 0 to 1, with enough digits to tell it from both.
QString percentText(double share);

}  // namespace fourtran
