#include "app/report.h"

#include "app/lab_picture.h"
#include "model/io/scene_file.h"
#include "render/hand_trial.h"
#include "render/plots/error_bars.h"
#include "render/plots/plot_file.h"
#include "render/plots/series_plot.h"
#include "render/snapshot.h"
#include "render/symmetry_text.h"

namespace fourtran {
namespace {

constexpr const char* kHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1d222b; background: white; max-width: 1140px; margin: 2em auto; padding: 0 1em; }
h1 { margin-bottom: 0; } h2 { margin-top: 1.8em; border-bottom: 1px solid #c9ced8; }
p, ul { max-width: 52em; } h1, p, td { overflow-wrap: anywhere; }
table { border-collapse: collapse; } td, th { padding: 3px 22px 3px 0; text-align: left; vertical-align: top; }
th, .faint { color: #5c6575; font-weight: normal; } .pass { color: #0d7570; } .fail { color: #c4241b; }
img { width: 366px; max-width: 100%; margin: 0 8px 14px 0; vertical-align: top; } img.wide { width: 100%; }
</style>
)";

/// Markup is only ever made from these, which escape all that they are given.
QString element(const char* tag, const QString& text, const char* style = "") {
  return QString("<%1 class=\"%2\">").arg(tag, style) + text.toHtmlEscaped() + QString("</%1>\n").arg(tag);
}

QString tableRow(const char* tag, const QStringList& cells, const char* style = "") {
  QString row = "<tr>";
  for (const QString& cell : cells) row += element(tag, cell, style);
  return row + "</tr>\n";
}

QString image(const char* type, const QByteArray& bytes, const QString& description, const char* style = "") {
  return QString(R"(<img class="%1" src="data:image/%2;base64,%3" alt=")")
             .arg(style, type, QString::fromLatin1(bytes.toBase64())) +
         description.toHtmlEscaped() + "\">\n";
}

/// `predicted` marks its action in the colour of what symmetry predicts.
QString plotImages(const PlotRow& plots, const Plot* predicted = nullptr) {
  QString images;
  for (const auto& plot : plots) {
    PlotStyle style{.theme = Theme::paper(), .peak = sharedPeak(plots)};
    if (plot.get() == predicted) style.theme.prediction = style.theme.symmetric;
    // Raster, since XML has no way to hold every character that a stage's name may.
    images += image("png", plotBytes(".png", {plot}, std::array{style}, 760), plot->caption().front());
  }
  return images;
}

QString verdictSection(const Report& report) {
  const Check& check = report.check;
  QString html = element("h1", verdictText(check), check.passed() ? "pass" : "fail");
  html += element("p", QString::fromStdString(check.summary()));
  html += "<table>" + tableRow("td", {"Policy", QString::fromStdString(report.policy.title())}) +
          tableRow("td", {"Scene", QString::fromStdString(report.sceneName)}) +
          tableRow("td", {"Claims", QString::fromStdString(check.group)}) +
          tableRow("td", {"Arithmetic", QString::fromStdString(check.arithmetic.type + " on " +
                                                               check.arithmetic.device + ", without TF32")}) +
          "</table>\n";
  for (const std::string& note : check.notes) html += element("p", QString::fromStdString(note), "faint");
  if (check.criteria.empty()) return html;
  html += element("h2", "What is judged") + "<table>" + tableRow("th", {"", "measured", "limit", ""});
  for (const Criterion& criterion : check.criteria) {
    html += tableRow("td",
                     {QString::fromStdString(criterion.name), criterionText(criterion, criterion.value),
                      criterionText(criterion, criterion.limit), criterion.holds() ? "holds" : "fails"},
                     criterion.holds() ? "" : "fail");
  }
  return html + "</table>\n";
}

QString trialsSection(const Check& check) {
  QString table = "<table>" + tableRow("th", {"medians", "trials", "set aside", "field", "input's resampling", "gap",
                                              "raw gap", "jumps"});
  PlotRow plots;
  for (const Series* series : check.series()) {
    if (series->trials.empty()) continue;
    const int aside = countOf(series->trials) - series->judged();
    table += tableRow("td", {QString::fromStdString(series->title), QString::number(series->trials.size()),
                             QString::number(aside), errorText(series->fieldError(0.5)),
                             errorText(series->quantileOf(&Outcome::resampling, 0.5)), gapText(series->gap(0.5)),
                             gapText(series->gap(0.5, &ActionGap::raw)), QString::number(series->jumps())});
    const auto add = [&](ErrorMeasure measure) {
      plots.push_back(std::make_shared<SeriesPlot>(std::make_shared<const Series>(*series), measure));
    };
    const bool hasField = !std::isnan(series->fieldError(0.5));
    if (series == &check.inScene || series == &check.throughCameras) continue;
    if (hasField) add(ErrorMeasure::Field);
    if (!hasField || series == &check.pairs) add(ErrorMeasure::Millimetres);
    if (series == &check.pairs) add(ErrorMeasure::Degrees);
  }
  if (plots.empty()) return {};
  return element("h2", "Trials") + table + "</table>\n" +
         element(
             "p",
             "Trials in the scene are not judged: objects may see each other there, and cameras see other surfaces. A "
             "jump is to an action that the reference scores as high as its best; the raw gap does not allow for that.",
             "faint") +
         plotImages(plots);
}

/// The lab's picture of a trial, as the window would open it. It is empty if the policy does not act on it.
Picture pictureOfTrial(const Series& series, const Trial& trial, const Policy& policy, const std::stop_token& stop) {
  Picture picture{.scene = trial.scene, .theme = Theme::light()};
  const auto errorOf = [&](int phase) {
    return trial.outcome.fields.at(phase).value_or(FieldDifference{.aroundModes = 0}).aroundModes;
  };
  if (errorOf(1) > 2 * errorOf(0)) picture.phase = Phase::Place;
  try {
    return labPicture(picture, policy, referenceFor(policy, series.reference, stop), series.reference, stop);
  } catch (const NoAction&) {
    return {};
  }
}

QString worstCaseSection(const Report& report, const Series& series, const Trial& trial, const std::stop_token& stop) {
  const Outcome& outcome = trial.outcome;
  QStringList names;
  for (const SceneObject& object : series.reference.objects) names << QString::fromStdString(object.name);
  QString html = element("h2", "Worst case") + "<table>" +
                 tableRow("td", {"From", QString::fromStdString(series.title)}) +
                 tableRow("td", {"Objects", names.join(", ")}) + tableRow("td", {"g1", turnText(outcome.g1.linear())}) +
                 tableRow("td", {"g2", turnText(outcome.g2.linear())}) +
                 tableRow("td", {"Field around the modes", errorText(outcome.fieldError())}) +
                 tableRow("td", {"Pick, against g1 T", gapText(outcome.pick)});
  if (outcome.motion) html += tableRow("td", {"Motion, against g2 a g1⁻¹", gapText(*outcome.motion)});
  html +=
      "</table>\n" + element("p", footingText(outcome, series.tolerances) +
                                      " Open this file in FourTran Studio to turn this case by hand." +
                                      (report.policy.command.empty() ? "" : " Connect the model again with --serve."));
  const Picture picture = pictureOfTrial(series, trial, *report.policy.policy, stop);
  if (!picture.lab.trial) return html;
  if (canSnapshot()) {
    html += image("png", imageBytes(Snapshots({1500, 620}).draw(picture), "PNG"),
                  "The policy's field, the reference's field moved, and their difference", "wide");
  }
  const PlotRow maps = picture.lab.trial->maps(picture.phase, picture.lens);
  return maps.empty() ? html : html + plotImages(maps, maps[1].get());
}

}  // namespace

void writeReport(const Path& path, const Report& report, const std::stop_token& stop) {
  requireWritable(path);
  const Check& check = report.check;
  QString html =
      kHead + element("title", "Symmetry of " + QString::fromStdString(report.policy.title())) + verdictSection(report);
  if (const PlotRow bars = ErrorBars::of(check); !bars.empty())
    html += element("h2", "Where the error lies") + plotImages(bars);
  std::string scene;
  if (const auto [series, trial] = check.worst(); trial != nullptr) {
    html += worstCaseSection(report, *series, *trial, stop);
    scene = sceneElement(path, {trial->scene, report.policy.name, {}, series->reference, report.policy.planted()});
  }
  html += trialsSection(check) + element("p", "Made by FourTran Studio " FOURTRAN_VERSION ".", "faint");
  throwIfStopped(stop);
  writeFile(path, html.toStdString() + scene + "\n</html>\n");
}

}  // namespace fourtran
