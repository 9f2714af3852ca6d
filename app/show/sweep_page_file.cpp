#include "app/show/sweep_page_file.h"

#include <QResource>

#include "app/show/pictured_sweep.h"
#include "render/hand_trial.h"
#include "render/snapshot.h"
#include "render/symmetry_text.h"

namespace fourtran {
namespace {

constexpr double kMapWidth = 370;
constexpr double kErrorWidth = 620;

std::string dataUrl(const QImage& image, const char* format) {
  return std::format("data:image/{};base64,{}", format,
                     imageBytes(image, format, std::string_view(format) == "jpeg" ? 88 : -1).toBase64().toStdString());
}

QImage plotImage(const Plot& plot, double width, double scale, PlotStyle style) {
  style.captioned = false;
  QImage image((scale * QSizeF(width, plot.bodyHeight(width))).toSize(), QImage::Format_RGB32);
  image.fill(Qt::white);
  QPainter painter(&image);
  painter.scale(scale, scale);
  plot.paint(painter, width, style);
  return image;
}

/// The policy's own, and the reference's moved, on one scale.
Json mapsOf(const Picture& picture) {
  PlotRow maps = picture.lab.trial ? picture.lab.trial->maps(picture.phase, picture.lens) : PlotRow();
  if (maps.empty()) return Json::array();
  maps.pop_back();
  Json urls;
  PlotStyle style{.theme = Theme::paper(), .hues = picture.lens.hues, .peak = sharedPeak(maps)};
  for (const auto& map : maps) {
    urls.push_back(dataUrl(plotImage(*map, kMapWidth, 1.6, style), "jpeg"));
    style.theme.prediction = style.theme.symmetric;
  }
  return urls;
}

Json errorPlotOf(const PicturedSweep& swept, ErrorMeasure measure) {
  const SeriesPlot plot(swept.series(), measure);
  Json marks;
  for (int trial = 0; trial < swept.size(); ++trial) {
    const QPointF place = plot.placeOf(trial, kErrorWidth);
    marks.push_back({place.x() / kErrorWidth, place.y() / SeriesPlot::kHeight});
  }
  return {{"name", std::array{"Field", "Position", "Rotation"}.at(static_cast<int>(measure))},
          {"image", dataUrl(plotImage(plot, kErrorWidth, 2, {.theme = Theme::paper()}), "png")},
          {"marks", marks}};
}

}  // namespace

void writeSweepPage(const Path& path, Subject subject, const Progress& progress, const std::stop_token& stop) {
  subject.picture.theme = Theme::light();
  Snapshots snapshots({1100, 640});
  const PicturedSweep swept(subject, 10, progress, stop);
  const Series& series = *swept.series();
  Json page{{"title", series.title}, {"policy", subject.picture.policyName}, {"scene", subject.session.name}};
  for (const ErrorMeasure measure : {ErrorMeasure::Field, ErrorMeasure::Millimetres, ErrorMeasure::Degrees}) {
    if (measure >= swept.mainMeasure()) page["errors"].push_back(errorPlotOf(swept, measure));
  }
  Viewpoint camera;
  for (int trial = 0; trial < swept.size(); ++trial) {
    const Picture picture = swept.pictureOf(trial);
    const Outcome& outcome = series.trials[trial].outcome;
    if (trial == 0) camera = swept.camera(snapshots.framing(picture));
    const std::optional<bool> holds = Following::of(outcome, series.tolerances, picture.phase).holds;
    page["trials"].push_back(
        {{"at", series.trials[trial].at},
         {"caption", picture.hint},
         {"follows", holds ? Json(*holds) : Json()},
         {"field_error", outcome.fieldError()},
         {"note",
          ((std::isnan(outcome.fieldError()) ? "" : "The fields differ by " + errorText(outcome.fieldError()) + ". ") +
           footingText(outcome, series.tolerances))
              .toStdString()},
         {"scene", dataUrl(snapshots.draw(picture, camera), "jpeg")},
         {"maps", mapsOf(picture)}});
  }
  // Only a name can hold "<", which could end the element.
  const QByteArray json = QByteArray::fromStdString(formatJson(page)).replace('<', "\\u003c");
  throwIfStopped(stop);
  writeFile(path, QResource(":/pages/sweep.html").uncompressedData().replace("@SWEEP@", json).toStdString());
}

}  // namespace fourtran
