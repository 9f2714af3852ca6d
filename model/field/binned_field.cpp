#include "model/field/binned_field.h"

#include <format>

#include "model/base/parallel.h"

namespace fourtran {

int nearestBin(Rotations bins, const Rotation& rotation) {
  const auto nearest =
      std::ranges::min_element(bins, {}, [&](const Rotation& bin) { return (bin - rotation).squaredNorm(); });
  return static_cast<int>(nearest - bins.begin());
}

RotationSummary summariseLogits(const Eigen::Ref<const Eigen::RowVectorXf>& logits) {
  const float best = logits.maxCoeff();
  // The floor keeps denormal numbers, which are slow, out of the sum.
  return {best + std::log((logits.array() - best).max(-60).exp().mean()), best,
          static_cast<int>(std::ranges::find(logits, best) - logits.begin())};
}

BinnedField::BinnedField(VoxelArray logits, std::vector<Rotation> bins, float scale, const RotationGroup& group)
    : OnVoxels(std::move(logits)), bins_(RotationGrid::ofBins(std::move(bins))), scale_(scale), group_(&group) {}

std::string BinnedField::description() const {
  return std::format("logits on {} rotations", bins_.size());
}

Rows<float> BinnedField::scores(Level /*level*/, Points positions, Rotations rotations) const {
  std::vector<int> nearest;
  for (const Rotation& rotation : rotations) nearest.push_back(nearestBin(bins_.rotations(), rotation));
  return scale_ * array().logitsAt(positions)(Eigen::placeholders::all, nearest);
}

Eigen::VectorXf BinnedField::scoresOnGrid(Level /*level*/, const Point& position, int /*side*/) const {
  return scale_ * array().logitsAt({&position, 1}).row(0);
}

std::vector<RotationSummary> BinnedField::summarise(Level /*level*/, Points positions, int /*side*/) const {
  std::vector<RotationSummary> summaries(positions.size());
  parallelChunks(countOf(positions), std::clamp(65'536 / bins_.size(), 16, 1024), [&](int begin, int end) {
    const Rows<float> logits = scale_ * array().logitsAt(positions.subspan(begin, end - begin));
    for (int row = 0; row < logits.rows(); ++row) summaries[begin + row] = summariseLogits(logits.row(row));
    markNotFinite(logits, &summaries[begin]);
  });
  return summaries;
}

}  // namespace fourtran
