#include "app/check_json.h"
#include "render/symmetry_text.h"

namespace fourtran {
namespace {

Json seriesJson(const Series& series) {
  if (series.trials.empty()) return {};
  Json setAside = Json::object();
  for (const Footing footing : {Footing::LeftGrid, Footing::Context, Footing::Cameras}) {
    if (series.count(footing) > 0) setAside[nameOf(footing)] = series.count(footing);
  }
  const auto spread = [](const auto& at) {
    return Json{{"median", at(0.5)}, {"95th_percentile", at(0.95)}, {"worst", at(1.0)}};
  };
  return {{"trials", series.trials.size()},
          {"set_aside", setAside},
          {"share_excluded", series.shareExcluded},
          {"jumps", series.jumps()},
          {"input_resampling_error", series.quantileOf([](const Outcome& outcome) { return outcome.resampling; }, 0.5)},
          {"field_error", spread([&](double fraction) { return series.fieldError(fraction); })},
          {"gap", spread([&](double fraction) { return gapJson(series.gap(fraction)); })},
          {"raw_gap", spread([&](double fraction) { return gapJson(series.gap(fraction, &ActionGap::raw)); })}};
}

Json diagnosisJson(const Check& check) {
  const Diagnosis& diagnosis = check.diagnosis;
  Json stages = Json::array();
  for (const auto& [name, error, interior, border] : diagnosis.stages) {
    stages.push_back({{"name", name}, {"error", error}, {"interior", interior}, {"border", border}});
  }
  Json degrees;
  for (const Phase phase : kPhases) {
    degrees[nameOf(phase)] = {{"lattice", check.lattice.errorByDegree(phase, 1)},
                              {"pairs", check.pairs.errorByDegree(phase, 0.5)}};
  }
  return {{"stage", diagnosis.stage.empty() ? Json() : Json(diagnosis.stage)},
          {"cause", diagnosis.finding.cause == Cause::None ? Json() : Json(nameOf(diagnosis.finding.cause))},
          {"stages", stages},
          {"degrees", degrees}};
}

}  // namespace

Json gapJson(const PoseGap& gap) {
  return {{"millimetres", 1000 * gap.metres}, {"degrees", degrees(gap.radians)}};
}

Json briefJson(const Check& check) {
  Json criteria = Json::array();
  for (const Criterion& criterion : check.criteria) criteria.push_back(criterionLine(criterion).toStdString());
  return {{"criteria", criteria},
          {"notes", check.notes},
          {"summary", check.summary()},
          {"verdict", nameOf(check.verdict)},
          {"passed", check.passed()}};
}

Json toJson(const Check& check) {
  Json criteria = Json::array();
  for (const Criterion& criterion : check.criteria) {
    criteria.push_back({{"name", criterion.name},
                        {"value", criterion.value},
                        {"limit", criterion.limit},
                        {"unit", criterion.unit.empty()   ? "relative"
                                 : criterion.unit == "mm" ? "millimetres"
                                                          : "degrees"},
                        {"holds", criterion.holds()}});
  }
  const PoseGap median = check.pairs.gap(0.5);
  return {{"passed", check.passed()},
          {"verdict", nameOf(check.verdict)},
          {"summary", check.summary()},
          {"lattice_error", check.latticeError},
          {"field_error", check.pairs.fieldError(0.5)},
          {"median_millimetres", 1000 * median.metres},
          {"median_degrees", degrees(median.radians)},
          {"group", check.group},
          {"type", check.arithmetic.type},
          {"device", check.arithmetic.device},
          {"notes", check.notes},
          {"criteria", criteria},
          {"diagnosis", diagnosisJson(check)},
          {"lattice", seriesJson(check.lattice)},
          {"shifts", seriesJson(check.shifts)},
          {"pairs", seriesJson(check.pairs)},
          {"in_scene", seriesJson(check.inScene)},
          {"through_cameras", seriesJson(check.throughCameras)}};
}

}  // namespace fourtran
