#include "model/inspect/heat_survey.h"

#include <numbers>
#include <set>

#include "model/base/error.h"
#include "model/base/parallel.h"
#include "model/base/statistics.h"
#include "model/field/rotation_function.h"

namespace fourtran {
namespace {

/// A few cells are spread over a power of ten at least, so that a slight difference does not look like a great one.
HeatRange rangeOfLogs(const std::vector<double>& logs) {
  const auto [low, high] = std::ranges::minmax(logs);
  return {logs.size() > 64 ? low : std::min(low, high - std::numbers::ln10), high};
}

/// For the maximum this is still conditional on the cell, if the field is one of bins.
double valueOf(const RotationFunction& function, HeatMeasure measure, const Heat& heat) {
  const RotationDistribution distribution = function.sampled(1, 4, 2, 16);
  if (measure == HeatMeasure::Entropy) return distribution.entropy;
  if (function.bins() != nullptr) return distribution.top - distribution.logTotal;
  const Rotation peak = function.peakNear(distribution.gripper(distribution.densest(1, 1).front()));
  return function.scores({&peak, 1})[0] - heat.logTotal;
}

std::vector<CellValue> readCells(const Choice& choice, std::span<const int> cells, HeatMeasure measure,
                                 const std::stop_token& stop) {
  constexpr int kBlock = 64;
  const Heat& heat = choice.heat;
  const ActionField& field = *choice.field;
  std::vector<CellValue> values;
  std::vector<int> known;
  std::vector<Point> centres;
  for (const auto& [cell, log] : std::views::zip(cells, logProbabilitiesOf(field, heat, cells))) {
    values.push_back({heat.lattice.centreOf(heat.lattice.cellOf(cell)), heat.statusOf(cell), log});
    values.back().height = field.heightAt(values.back().centre);
    if (values.back().status != Heat::Status::Known) continue;
    known.push_back(countOf(values) - 1);
    centres.push_back(values.back().centre);
  }
  if (measure == HeatMeasure::Marginal) return values;
  std::vector<double> found(field.sharesRotations() ? std::min<std::size_t>(1, known.size()) : known.size());
  for (int first = 0; first < countOf(found); first += kBlock) {
    throwIfStopped(stop);
    const auto functions = RotationFunction::at(
        field, Level::Coarse, Points(centres).subspan(first, std::min(kBlock, countOf(found) - first)));
    parallelChunks(countOf(functions), 1,
                   [&](int index, int) { found[first + index] = valueOf(functions[index], measure, heat); });
  }
  const bool isConditional = measure == HeatMeasure::Maximum && !field.continuous();
  for (int index = 0; index < countOf(known); ++index) {
    double& value = values[known[index]].value;
    value = found[field.sharesRotations() ? 0 : index] + (isConditional ? value : 0);
  }
  return values;
}

std::vector<int> cellsOfSlice(const Lattice& lattice, const Slice& slice) {
  Lattice plane{.size = lattice.size};
  plane.size[slice.axis] = 1;
  const Cell offset = lattice.nearestCell(Point::Constant(slice.at))[slice.axis] * Cell::Unit(slice.axis);
  std::vector<int> cells(plane.cellCount());
  for (int index = 0; index < countOf(cells); ++index) cells[index] = lattice.indexOf(plane.cellOf(index) + offset);
  return cells;
}

std::vector<double> knownValues(const std::vector<CellValue>& cells) {
  std::vector<double> values;
  for (const CellValue& cell : cells) {
    if (cell.status == Heat::Status::Known) values.push_back(cell.value);
  }
  return values;
}

HeatRange rangeOf(const HeatSurvey& survey, const Choice& choice) {
  std::vector<double> values = knownValues(survey.cells);
  if (values.empty()) values = knownValues(survey.slice);
  if (survey.options.measure == HeatMeasure::Entropy) {
    std::ranges::copy(knownValues(survey.slice), std::back_inserter(values));
    return {values.empty() ? -1 : std::min(std::ranges::min(values), -0.1), 0};
  }
  if (!survey.cells.empty()) {
    HeatRange range = rangeOfLogs(values);
    // A slice shows the tails too, down to a millionth.
    for (const double value : knownValues(survey.slice))
      range.low = std::min(range.low, std::max(value, range.high - 6 * std::numbers::ln10));
    return range;
  }
  if (values.empty()) values = {choice.heat.logProbability[choice.likeliestCells.front()]};
  return {std::ranges::min(values), std::ranges::max(values)};
}

}  // namespace

std::vector<int> cellsHolding(const Choice& choice, double mass, int most) {
  const Heat& heat = choice.heat;
  const double top = heat.logProbability[choice.likeliestCells.front()];
  const int finite = heat.lattice.cellCount() - countOf(heat.notFinite);
  if (finite > 1 && top + std::log(finite) < 1e-4) return {};
  std::vector<int> cells;
  double held = 0;
  for (const int cell : choice.likeliestCells) {
    if (held >= mass || countOf(cells) == most || heat.statusOf(cell) != Heat::Status::Known) break;
    // Which pixels of a flat background would be drawn is arbitrary.
    if (heat.lattice.isFlat() && countOf(choice.likeliestCells) < finite &&
        heat.logProbability[cell] <= heat.logProbability[choice.likeliestCells.back()])
      break;
    held += std::exp(heat.logProbability[cell]);
    cells.push_back(cell);
  }
  return cells;
}

std::vector<int> cellsDownTo(const Choice& choice, double ratio, int most) {
  const std::vector<float>& logs = choice.heat.logProbability;
  std::vector<int> cells = cellsHolding(choice, 2, most);
  std::erase_if(cells, [&](int cell) { return logs[cell] < logs[choice.likeliestCells.front()] + std::log(ratio); });
  return cells;
}

std::vector<double> prominences(const std::vector<double>& logs) {
  if (logs.empty()) return {};
  HeatRange range = rangeOfLogs(logs);
  range.low = std::max(range.low, range.high - 3 * std::numbers::ln10);
  std::vector<double> levels(logs.size());
  std::ranges::transform(logs, levels.begin(), [&](double log) { return range.levelOf(log); });
  return levels;
}

HeatSurvey HeatSurvey::of(const Choice& choice, const HeatOptions& options, const std::stop_token& stop) {
  const Heat& heat = choice.heat;
  HeatSurvey survey{.options = options, .spacing = heat.lattice.spacing, .planar = choice.field->group().isPlanar()};
  std::vector<int> cells = cellsHolding(choice, options.mass, kMostCells);
  const int count = countOf(cells);
  if (options.measure == HeatMeasure::Maximum) {
    // A narrow peak may be the highest, and still hold little.
    std::set<int> candidates(cells.begin(), cells.end());
    for (const Action& leader : heat.leaders | std::views::take(count)) candidates.insert(heat.cellAt(leader.position));
    cells.assign(candidates.begin(), candidates.end());
    std::erase_if(cells, [&](int cell) { return heat.statusOf(cell) != Heat::Status::Known; });
  }
  survey.cells = readCells(choice, cells, options.measure, stop);
  if (options.measure == HeatMeasure::Maximum)
    survey.cells = gather(survey.cells, largest(knownValues(survey.cells), count));

  std::vector<double> logs;
  for (const CellValue& cell : survey.cells) {
    survey.mass += heat.probabilityAt(cell.centre);
    logs.push_back(options.measure == HeatMeasure::Entropy ? heat.logProbability[heat.cellAt(cell.centre)]
                                                           : cell.value);
  }
  const std::vector<double> levels = prominences(logs);
  for (int index = 0; index < countOf(levels); ++index) survey.cells[index].prominence = levels[index];
  if (options.slice)
    survey.slice = readCells(choice, cellsOfSlice(heat.lattice, *options.slice), options.measure, stop);
  // Evenly through the list, so that the marks cover the whole of a large fault.
  for (std::size_t index = 0; index < heat.notFinite.size(); index += 1 + heat.notFinite.size() / kMostCells) {
    survey.notFinite.push_back(heat.lattice.centreOf(heat.lattice.cellOf(heat.notFinite[index])));
  }
  survey.range = rangeOf(survey, choice);
  return survey;
}

}  // namespace fourtran
