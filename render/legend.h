#pragma once

#include <QRectF>

#include "render/picture.h"

class QPainter;

namespace fourtran {

/// The height that `paintLegend` needs.
constexpr int kLegendHeight = 58;

/// The key to the 3D view, along the top of `area`: the heat's colour bar with its unit, and the gripper and ghost.
void paintLegend(QPainter& painter, const QRectF& area, const Picture& picture);

/// With powers of ten raised where plain decimals would run long.
QString probabilityText(double probability, int digits = 2);

/// Draws one line of text in the painter's font family, at a size in pixels.
void paintText(QPainter& painter, const QRectF& box, Qt::Alignment alignment, const QString& text, const QColor& color,
               double pixels);

}  // namespace fourtran
