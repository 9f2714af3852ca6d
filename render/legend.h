#pragma once

#include <QRectF>

#include "render/picture.h"

class QPainter;

namespace fourtran {

/// The height that `paintLegend` needs.
constexpr int kLegendHeight = 74;

/// The key to the 3D view, along the top of `area`: the heat's colour bar with its unit, the glyphs or the shown stage,
/// and the poses.
void paintLegend(QPainter& painter, const QRectF& area, const Picture& picture);

}  // namespace fourtran
