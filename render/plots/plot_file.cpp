#include "render/plots/plot_file.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace fourtran {
namespace {

constexpr double kPageMargin = 5;
constexpr double kMillimetresPerPixel = 85.0 / 380;

/// Names come from users' models, and a spreadsheet must not take one for a formula.
std::string csvText(QString text) {
  if (!text.isEmpty() && QStringView(u"=+-@\t\r").contains(text.front())) text.prepend('\'');
  return ('"' + text.replace('"', "\"\"") + '"').toStdString();
}

std::string csvOf(const PlotRow& plots) {
  const bool several = plots.size() > 1;
  std::string csv;
  for (int plot = 0; plot < countOf(plots); ++plot) {
    const PlotTable table = plots[plot]->numbers();
    if (plot == 0) csv = (several ? "plot," : "") + table.columns.join(',').toStdString() + '\n';
    for (int row = 0; row < countOf(table.rows); ++row) {
      if (several) csv += std::format("{},", plot);
      if (!table.names.empty()) csv += csvText(table.names[row]) + ',';
      for (const double value : table.rows[row]) csv += std::isnan(value) ? "," : std::format("{:.8g},", value);
      csv.back() = '\n';
    }
  }
  return csv;
}

QSizeF pageSizeOf(const PlotRow& plots) {
  QSizeF size(0, 0);
  for (const auto& plot : plots) {
    size = {size.width() + plot->pageWidth(),
            std::max(size.height(), std::ceil(plot->heightFor(plot->pageWidth() - 2 * kPageMargin)) + 2 * kPageMargin)};
  }
  return size;
}

void paintPage(QPaintDevice& device, double scale, const PlotRow& plots, std::span<const PlotStyle> styles) {
  QPainter painter(&device);
  painter.scale(scale, scale);
  if (styles.front().theme.panel.alpha() > 0)
    painter.fillRect(QRectF({}, pageSizeOf(plots) + QSizeF(1, 1)), styles.front().theme.panel);
  painter.translate(kPageMargin, kPageMargin);
  for (int plot = 0; plot < countOf(plots); ++plot) {
    PlotStyle style = styles[plot];
    style.peak = std::max(style.peak, sharedPeak(plots));
    plots[plot]->paint(painter, plots[plot]->pageWidth() - 2 * kPageMargin, style);
    painter.translate(plots[plot]->pageWidth(), 0);
  }
}

}  // namespace

bool isPlotExtension(std::string_view extension) {
  return extension == ".png" || extension == ".svg" || extension == ".pdf";
}

QByteArray plotBytes(std::string_view extension, const PlotRow& plots, std::span<const PlotStyle> styles, int pixels) {
  const QSizeF size = pageSizeOf(plots);
  const QSizeF millimetres = kMillimetresPerPixel * size;
  QBuffer bytes;
  bytes.open(QIODevice::WriteOnly);
  if (extension == ".png") {
    QImage image((size * (pixels / size.width())).toSize(), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    paintPage(image, pixels / size.width(), plots, styles);
    image.setDotsPerMeterX(qRound(1000 * pixels / millimetres.width()));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    image.save(&bytes, "PNG");
  } else if (extension == ".svg") {
    // A whole resolution, at which ten units are one of the page's pixels to within 0.04%.
    QSvgGenerator svg(QSvgGenerator::SvgVersion::Svg11);
    svg.setOutputDevice(&bytes);
    svg.setResolution(qRound(254 / kMillimetresPerPixel));
    svg.setSize((10 * size).toSize());
    svg.setViewBox(QRectF({}, size));
    svg.setTitle(plots.front()->caption().front());
    paintPage(svg, 1, plots, styles);
  } else {
    QPdfWriter pdf(&bytes);
    pdf.setCreator("FourTran Studio");
    pdf.setPageSize(QPageSize(millimetres, QPageSize::Millimeter, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    paintPage(pdf, pdf.width() / size.width(), plots, styles);
  }
  return bytes.data();
}

void writePlots(const Path& path, const PlotRow& plots, std::span<const PlotStyle> styles, int pixels) {
  const std::string extension = extensionOf(path);
  if (!isPlotExtension(extension)) throw FileError(path, "a plot is written as .png, .svg or .pdf");
  for (const auto& plot : plots) {
    if (const auto* remark = dynamic_cast<const Remark*>(plot.get())) throw InputError(remark->reason().toStdString());
  }
  const Path numbers = path.string() + ".csv";
  requireWritable(numbers);
  writeFile(path, plotBytes(extension, plots, styles, pixels).toStdString());
  writeFile(numbers, csvOf(plots));
}

}  // namespace fourtran
