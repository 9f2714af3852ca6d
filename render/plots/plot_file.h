#pragma once

#include "model/io/files.h"
#include "render/plots/voxel_plots.h"

namespace fourtran {

/// These need a QGuiApplication for their text, but no display.

bool isPlotExtension(std::string_view extension);

/// The file that `writePlots` would write under this extension.
QByteArray plotBytes(std::string_view extension, const PlotRow& plots, std::span<const PlotStyle> styles,
                     int pixels = 1280);

/// Writes the plots side by side as a PNG, SVG or PDF, each 85 mm wide, and their numbers to the same name with ".csv"
/// added. There is one style for each plot. `pixels` is the width of a PNG. Throws InputError if a plot does not apply,
/// and FileError.
void writePlots(const Path& path, const PlotRow& plots, std::span<const PlotStyle> styles, int pixels = 1280);

}  // namespace fourtran
