#include "model/scene/dense_voxels.h"

#include "model/base/statistics.h"

namespace fourtran {
namespace {

Eigen::RowVectorXf backgroundOf(const Rows<float>& values) {
  // A prime, so that the samples do not keep to one plane of the grid.
  const Eigen::Index stride = values.rows() > 20'000 ? 97 : 1;
  Eigen::RowVectorXf background(values.cols());
  for (Eigen::Index channel = 0; channel < values.cols(); ++channel) {
    std::vector<double> samples;
    for (Eigen::Index row = 0; row < values.rows(); row += stride) samples.push_back(values(row, channel));
    background[channel] = static_cast<float>(median(std::move(samples)));
  }
  return background;
}

std::vector<int> rowsWhere(const Eigen::Array<bool, Eigen::Dynamic, 1>& chosen) {
  std::vector<int> rows;
  for (int row = 0; row < chosen.size(); ++row) {
    if (chosen[row]) rows.push_back(row);
  }
  return rows;
}

}  // namespace

std::vector<int> rowsStandingOut(const Rows<float>& values, int limit) {
  // An occupancy grid may be more full than empty.
  if (values.cols() == 1 && (values.array() == 0 || values.array() == 1).all()) {
    return rowsWhere(values.col(0).array() == 1);
  }
  const Rows<float> deviations = (values.rowwise() - backgroundOf(values)).cwiseAbs();
  const Eigen::ArrayXf most = deviations.rowwise().maxCoeff();
  const std::vector<int> rows = rowsWhere(most > (2 * (most == 0).count() > most.size() ? 0 : most.maxCoeff() / 4));
  return countOf(rows) > limit ? largest(most, limit) : rows;
}

Voxels filledVoxels(const Rows<float>& values, const ArrayLayout& layout) {
  const std::vector<int> filled = rowsStandingOut(values);
  Rows<float> colors = Rows<float>::Constant(countOf(filled), 3, 0.7F);
  if (values.cols() >= 3 && !filled.empty()) {
    colors = values(filled, Eigen::seqN(0, 3));
    const float low = std::min(0.0F, colors.minCoeff());
    colors = (colors.array() - low) / (std::max(1.0F, colors.maxCoeff()) - low);
  }
  Voxels voxels{.lattice = layout.lattice, .pointCounts = std::vector(filled.size(), 1.0F)};
  for (int index = 0; index < countOf(filled); ++index) {
    const Cell cell = layout.cellAt(layout.indices().cellOf(filled[index]));
    voxels.cells.push_back(layout.lattice.indexOf(cell));
    voxels.centroids.push_back(layout.lattice.centreOf(cell));
    voxels.colors.emplace_back(colors.row(index));
  }
  return voxels;
}

}  // namespace fourtran
