#include "widgets/plot_export.h"

#include <QFileDialog>

#include "render/plots/plot_file.h"
#include "widgets/dialogs.h"

namespace fourtran {

void exportPlots(QWidget* parent, const QString& name, const PlotRow& plots, std::vector<PlotStyle> styles) {
  QFileDialog dialog(parent, "Export the plot, with its numbers beside it");
  dialog.setNameFilters({"PDF (*.pdf)", "SVG (*.svg)", "PNG (*.png)"});
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("pdf");
  dialog.selectFile(name);
  QObject::connect(&dialog, &QFileDialog::filterSelected,
                   [&](const QString& filter) { dialog.setDefaultSuffix(filter.left(3).toLower()); });
  if (dialog.exec() != QDialog::Accepted) return;
  for (PlotStyle& style : styles)
    style = {.theme = Theme::paper(), .hues = style.hues, .camera = style.camera, .modes = style.modes};
  try {
    writePlots(dialog.selectedFiles().front().toStdString(), plots, styles);
  } catch (const InputError& error) {
    showFailure(parent, "Could not export the plot.", error.what());
  }
}

}  // namespace fourtran
