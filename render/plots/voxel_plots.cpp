#include "render/plots/voxel_plots.h"

#include "model/inspect/label_check.h"
#include "render/plots/ball_plot.h"
#include "render/plots/polar_plot.h"
#include "render/plots/pole_figures.h"
#include "render/plots/rotation_map.h"
#include "render/plots/spectrum_plots.h"
#include "render/readouts.h"
#include "render/record_layer.h"

namespace fourtran {
namespace {

Portrait portraitOf(const Spot& spot, const Lens& lens) {
  const Choice& choice = spot.choice();
  const Lattice lattice = choice.field->lattice(lens.rotations.level);
  const auto isHere = [&](const Point& position) {
    return lattice.nearestCell(position) == lattice.nearestCell(spot.point);
  };
  Portrait portrait{.function = functionAt(spot, lens), .axis = lens.rotations.axis};
  portrait.title = (spot.name.empty() ? "" : QString::fromStdString(spot.name) + ": ") +
                   QString("%1 at %2, %3")
                       .arg(spot.phase == Phase::Pick ? "Pick" : "Place", voxelText(spot),
                            levelText(*choice.field, lens.rotations.level));
  if (isHere(choice.position())) portrait.chosen = choice.gripper().linear();
  if (const auto label = demonstratedGripper(spot.answer->decision, spot.phase, worldRecord(spot.answer->scene))) {
    portrait.demonstrated = label->linear();
    portrait.demonstratedHere = isHere(choice.field->positionOf(*label));
  }
  return portrait;
}

std::shared_ptr<const Plot> plotOf(PlotKind kind, const Portrait& portrait) {
  const auto remark = [&](const char* reason) { return std::make_shared<Remark>(portrait.title, reason); };
  if (portrait.function.state() == RotationFunction::State::NotFinite)
    return remark("This voxel holds NaN or infinity.");
  if (portrait.function.state() == RotationFunction::State::RuledOut)
    return remark("The policy gives this voxel no probability.");
  if (portrait.function.group().isPlanar() && kind < PlotKind::Power) {
    if (kind == PlotKind::Map) return std::make_shared<PolarPlot>(portrait);
    return remark("A planar field has only a yaw, which the polar plot shows.");
  }
  if (kind == PlotKind::Map) return std::make_shared<RotationMap>(portrait);
  if (kind == PlotKind::Ball) return std::make_shared<BallPlot>(portrait);
  if (kind == PlotKind::Poles) return std::make_shared<PoleFigures>(portrait);
  if (portrait.function.bins() != nullptr)
    return remark("This policy scores its own bins or poses, so it has no coefficients.");
  if (kind == PlotKind::Power) return std::make_shared<PowerPlot>(portrait);
  return std::make_shared<BlockPlot>(portrait);
}

}  // namespace

RotationFunction functionAt(const Spot& spot, const Lens& lens) {
  return RotationFunction::at(*spot.choice().field, lens.rotations.level, spot.centre(lens.rotations.level),
                              lens.rotations.bandLimit);
}

double sharedPeak(const PlotRow& row) {
  double peak = 0;
  for (const auto& plot : row) peak = std::max(peak, plot->peak());
  return peak;
}

VoxelPlots VoxelPlots::of(std::vector<Spot> spots, const Lens& lens, std::span<const PlotKind> kinds) {
  VoxelPlots plots{.spots = std::move(spots), .rows = std::vector<PlotRow>(kinds.size())};
  std::vector<Portrait> portraits;
  for (const Spot& spot : plots.spots) {
    plots.temperature =
        std::max(plots.temperature, portraits.emplace_back(portraitOf(spot, lens)).function.legibleTemperature());
  }
  plots.temperature = lens.rotations.temperature.value_or(plots.temperature);
  for (Portrait& portrait : portraits) {
    portrait.temperature = plots.temperature;
    if (lens.eulerHeads && portrait.function.state() == RotationFunction::State::Finite &&
        portrait.function.bins() == nullptr && !portrait.function.group().isPlanar()) {
      portrait.eulerHeads = EulerHeads::of(portrait.function, plots.temperature);
    }
    for (int row = 0; row < countOf(kinds); ++row) plots.rows[row].push_back(plotOf(kinds[row], portrait));
  }
  return plots;
}

}  // namespace fourtran
