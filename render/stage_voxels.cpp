#include "render/stage_voxels.h"

#include <unordered_set>

#include "model/field/fourier_field.h"
#include "model/scene/dense_voxels.h"

namespace fourtran {
namespace {

/// The coefficients of the likeliest cells; for a policy that has none, their probability.
Stage stageOfField(const Choice& choice) {
  const std::vector<int> cells = cellsDownTo(choice, 1e-3, 300);
  Stage stage{choice.heat.lattice, choice.heat.lattice.centresOf(cells), Rows<float>(countOf(cells), 1)};
  for (int row = 0; row < countOf(cells); ++row)
    stage.values(row, 0) = std::exp(choice.heat.logProbability[cells[row]]);
  if (const auto* fourier = dynamic_cast<const FourierField*>(choice.field.get());
      fourier != nullptr && !cells.empty()) {
    stage.values = fourier->coefficients(Level::Coarse, stage.positions);
  }
  return stage;
}

std::optional<Stage> stageNamed(const Decision& decision, const std::string& name) {
  const std::vector<StageOutline> outlines = decision.percept->stages();
  if (const auto found = std::ranges::find(outlines, name, &StageOutline::name); found != outlines.end()) {
    return decision.percept->stage(static_cast<int>(found - outlines.begin()), decision.pick.gripper());
  }
  const Choice* choice = name == kFieldStages[0]   ? &decision.pick
                         : name == kFieldStages[1] ? decision.choice(Phase::Place)
                                                   : nullptr;
  return choice != nullptr ? std::optional(stageOfField(*choice)) : std::nullopt;
}

/// Each pixel as a voxel, whose top is at about its height.
Voxels raised(Voxels pixels) {
  const Lattice flat = pixels.lattice;
  Lattice& lattice = pixels.lattice;
  lattice.size.z() = static_cast<int>(std::ranges::max(pixels.heights) / flat.spacing) + 2;
  lattice.centre.z() += lattice.size.z() * flat.spacing / 2;
  for (int pixel = 0; pixel < pixels.size(); ++pixel) {
    pixels.centroids[pixel].z() += pixels.heights[pixel] - flat.spacing / 2;
    pixels.cells[pixel] = lattice.indexOf(lattice.nearestCell(pixels.centroids[pixel]));
  }
  return pixels;
}

StageVoxels coloured(const Stage& stage, const std::string& name, std::optional<int> channel) {
  StageVoxels shown{{.lattice = stage.lattice}, name, static_cast<int>(stage.values.cols())};
  if (channel) shown.channel = std::min(*channel, shown.channels - 1);
  const Rows<float> values = shown.channel ? Rows<float>(stage.values.col(*shown.channel)) : stage.values;
  std::vector<int> rows(stage.positions.size());
  std::iota(rows.begin(), rows.end(), 0);
  shown.thinned = countOf(rows) == stage.lattice.cellCount();
  if (shown.thinned) rows = rowsStandingOut(values, std::max(200, countOf(rows) / 25));
  const Eigen::VectorXf lengths = values(rows, Eigen::placeholders::all).rowwise().norm();
  shown.scale = rows.empty() ? 1 : std::max(lengths.maxCoeff(), 1e-30F);
  std::unordered_set<int> taken;
  for (int index = 0; index < countOf(rows); ++index) {
    const Point& position = stage.positions[rows[index]];
    const int cell = stage.lattice.indexOf(stage.lattice.nearestCell(position));
    if (!taken.insert(cell).second) continue;
    shown.voxels.cells.push_back(cell);
    shown.voxels.centroids.push_back(position);
    shown.voxels.colors.push_back(
        shown.colorAt(channel ? (1 + values(rows[index], 0) / shown.scale) / 2 : lengths[index] / shown.scale));
  }
  return shown;
}

}  // namespace

std::vector<std::string> stageNamesOf(const Decision& decision) {
  std::vector<std::string> names{""};
  for (const StageOutline& outline : decision.percept->stages()) names.push_back(outline.name);
  names.insert(names.end(), kFieldStages.begin(), kFieldStages.begin() + (decision.place ? 2 : 1));
  return names;
}

std::optional<StageVoxels> StageVoxels::of(const Decision& decision, const std::string& name,
                                           std::optional<int> channel) {
  if (const std::optional<Stage> stage = stageNamed(decision, name)) return coloured(*stage, name, channel);
  std::optional<Voxels> input = decision.percept->voxels();
  if (!input) return {};
  if (!input->heights.empty()) input = raised(std::move(*input));
  if (!channel) return StageVoxels{.voxels = std::move(*input), .channels = 3};
  Stage colors{input->lattice, input->centroids, Rows<float>(input->size(), 3)};
  for (int row = 0; row < input->size(); ++row) colors.values.row(row) = input->colors[row];
  return coloured(colors, {}, channel);
}

Color StageVoxels::colorAt(double level) const {
  return channel ? signedColor(2 * level - 1, Theme::light()) : magnitudeColor(level);
}

}  // namespace fourtran
