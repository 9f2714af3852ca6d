#include "widgets/plot_export.h"

#include "render/plots/plot_file.h"
#include "widgets/dialogs.h"

namespace fourtran {

void exportPlots(QWidget* parent, const QString& name, const PlotRow& plots, std::vector<PlotStyle> styles) {
  const QString path = askWhereToSave(parent, "Export the plot, with its numbers beside it",
                                      "PDF (*.pdf);;SVG (*.svg);;PNG (*.png)", name);
  if (path.isEmpty()) return;
  for (PlotStyle& style : styles)
    style = {.theme = Theme::paper(), .hues = style.hues, .camera = style.camera, .modes = style.modes};
  try {
    writePlots(path.toStdString(), plots, styles);
  } catch (const InputError& error) {
    showFailure(parent, "Could not export the plot.", error.what());
  }
}

}  // namespace fourtran
