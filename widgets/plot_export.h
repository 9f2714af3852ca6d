#pragma once

#include "render/plots/voxel_plots.h"

class QWidget;

namespace fourtran {

/// Asks where to write the plots, as they would look on a page, and says so if that fails.
void exportPlots(QWidget* parent, const QString& name, const PlotRow& plots, std::vector<PlotStyle> styles);

}  // namespace fourtran
