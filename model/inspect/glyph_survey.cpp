#include "model/inspect/glyph_survey.h"

#include "model/base/error.h"
#include "model/base/parallel.h"
#include "model/field/rotation_function.h"
#include "model/group/geodesic_sphere.h"
#include "model/inspect/heat_survey.h"

namespace fourtran {
namespace {

std::vector<int> spacedPixels(const Choice& choice, int count) {
  const Lattice& lattice = choice.heat.lattice;
  std::vector<int> taken;
  for (const int cell : cellsDownTo(choice, 3e-3, HeatSurvey::kMostCells)) {
    const auto isNear = [&](int other) {
      return (lattice.cellOf(other) - lattice.cellOf(cell)).cast<double>().norm() < GlyphSurvey::kCellsApart;
    };
    if (countOf(taken) < count && std::ranges::none_of(taken, isNear)) taken.push_back(cell);
  }
  return taken;
}

std::vector<int> glyphCells(const Choice& choice, int count) {
  std::vector<int> cells =
      choice.field->group().isPlanar() ? spacedPixels(choice, count) : cellsDownTo(choice, 1e-5, count);
  if (!cells.empty()) return cells;
  const Lattice& lattice = choice.heat.lattice;
  const Lattice spread{.size = lattice.size.cwiseMin(static_cast<int>(std::cbrt(count + 0.5)))};
  for (int index = 0; index < spread.cellCount(); ++index) {
    const int cell =
        lattice.indexOf((2 * spread.cellOf(index).array() + 1) * lattice.size.array() / (2 * spread.size.array()));
    if (choice.heat.statusOf(cell) == Heat::Status::Known) cells.push_back(cell);
  }
  return cells;
}

/// Just one, if every cell has the same.
std::vector<RotationFunction> functionsAt(const Choice& choice, std::span<const int> cells, const RotationView& view) {
  const auto read =
      cells.first(choice.field->sharesRotations() ? std::min<std::size_t>(1, cells.size()) : cells.size());
  return RotationFunction::at(*choice.field, view.level, choice.heat.lattice.centresOf(read), view.bandLimit);
}

/// It suits the likeliest, and any that is much sharper.
double temperatureFor(const std::vector<RotationFunction>& functions) {
  double temperature = functions.empty() ? 1 : functions.front().legibleTemperature();
  for (const RotationFunction& function : functions) {
    if (!function.fitsGrid(temperature)) temperature = std::max(temperature, function.legibleTemperature());
  }
  return temperature;
}

}  // namespace

GlyphSurvey GlyphSurvey::of(const Choice& choice, const GlyphOptions& options, const RotationView& view,
                            const Choice* beside, const std::stop_token& stop) {
  const std::vector<int> cells = glyphCells(choice, options.count);
  const std::vector<RotationFunction> functions = functionsAt(choice, cells, view);
  const bool planar = choice.field->group().isPlanar();
  GlyphSurvey survey{planar && options.style == GlyphStyle::Lobes ? GlyphStyle::Roses : options.style,
                     view.axis,
                     view.level,
                     choice.heat.lattice.spacing,
                     view.temperature.value_or(temperatureFor(functions)),
                     std::vector<Glyph>(cells.size())};
  if (beside != nullptr && !view.temperature) {
    survey.temperature =
        std::max(survey.temperature, temperatureFor(functionsAt(*beside, glyphCells(*beside, options.count), view)));
  }
  static const SphereBlur blur(GeodesicSphere::shared().vertices.leftCols(GeodesicSphere::vertexCount(kSplits)), kBlur);
  parallelChunks(countOf(functions), 1, [&](int index, int) {
    throwIfStopped(stop);
    const RotationDistribution distribution = functions[index].sampled(survey.temperature, 4, view.axis, 16);
    Glyph& glyph = survey.glyphs[index];
    if (options.style == GlyphStyle::Frames) {
      glyph.modes = modesOf(distribution);
    } else if (planar) {
      glyph.petals = petalsOf(distribution);
    } else {
      glyph.lobes = blur.of(directionsOf(distribution, view.axis));
    }
  });
  std::vector<double> logs;
  logs.reserve(cells.size());
  for (const int cell : cells) logs.push_back(choice.heat.logProbability[cell]);
  const std::vector<double> levels = prominences(logs);
  for (int index = 0; index < countOf(cells); ++index) {
    Glyph& glyph = survey.glyphs[index];
    if (index >= countOf(functions)) glyph = survey.glyphs.front();
    glyph.centre = choice.heat.lattice.centreOf(choice.heat.lattice.cellOf(cells[index]));
    glyph.height = choice.field->heightAt(glyph.centre);
    glyph.prominence = levels[index];
  }
  return survey;
}

}  // namespace fourtran
