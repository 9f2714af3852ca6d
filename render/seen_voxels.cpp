#include "render/seen_voxels.h"

#include "model/scene/dense_voxels.h"

namespace fourtran {

std::shared_ptr<const Voxels> seenVoxels(const Decision& decision, const std::string& stage) {
  const std::vector<std::string> names = decision.percept->stageNames();
  const auto named = std::ranges::find(names, stage);
  if (named == names.end()) {
    std::optional<Voxels> input = decision.percept->voxels();
    return input ? std::make_shared<const Voxels>(std::move(*input)) : nullptr;
  }
  const Stage values = decision.percept->stage(static_cast<int>(named - names.begin()), decision.pick.gripper());
  std::vector<int> rows(values.positions.size());
  std::iota(rows.begin(), rows.end(), 0);
  // A dense stage would be one solid block.
  if (countOf(rows) == values.lattice.cellCount())
    rows = rowsStandingOut(values.values, std::max(200, countOf(rows) / 25));
  const Eigen::VectorXf lengths = values.values(rows, Eigen::placeholders::all).rowwise().norm();
  const float longest = rows.empty() ? 1 : std::max(lengths.maxCoeff(), 1e-30F);
  Voxels voxels{.lattice = values.lattice, .centroids = gather(values.positions, rows)};
  for (int index = 0; index < countOf(rows); ++index) {
    voxels.cells.push_back(values.lattice.indexOf(values.lattice.nearestCell(voxels.centroids[index])));
    voxels.colors.push_back(magnitudeColor(lengths[index] / longest));
  }
  return std::make_shared<const Voxels>(std::move(voxels));
}

}  // namespace fourtran
