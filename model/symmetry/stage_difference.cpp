#include "model/symmetry/stage_difference.h"

#include <Eigen/QR>
#include <numeric>
#include "model/group/wigner.h"
#include "model/scene/dense_voxels.h"

namespace fourtran {
namespace {

/// Of a dense stage, those that stand out and an even sample of the rest.
std::vector<int> rowsToCompare(const Stage& stage) {
  constexpr int kMostRows = 20'000;
  const int count = countOf(stage.positions);
  std::vector<int> rows = count > 2 * kMostRows ? rowsStandingOut(stage.values, kMostRows) : std::vector<int>();
  // A prime, so that the sample does not keep to one plane of the grid.
  const int stride = count <= 2 * kMostRows ? 1 : count < 100 * kMostRows ? 37 : 397;
  for (int row = 0; row < count; row += stride) rows.push_back(row);
  return rows;
}

/// Rows at the same place. Where a sparse stage has none, it is zero.
struct MatchedRows {
  Rows<double> before;
  Rows<double> after;
  Eigen::Array<bool, Eigen::Dynamic, 1> atBorder;
};

MatchedRows matchRows(const Stage& reference, const Stage& moved, const Pose& motion) {
  const Lattice& to = moved.lattice;
  std::vector<int> rowOfCell(to.cellCount(), -1);
  for (int row = 0; row < countOf(moved.positions); ++row)
    rowOfCell[to.indexOf(to.nearestCell(moved.positions[row]))] = row;
  struct Match {
    int before;
    int after;
    Point position;
  };
  std::vector<Match> matches;
  std::vector<bool> matched(moved.positions.size());
  for (const int row : rowsToCompare(reference)) {
    const Point position = motion * reference.positions[row];
    if (to.depthOf(position) < 0) continue;
    matches.push_back({row, rowOfCell[to.indexOf(to.nearestCell(position))], position});
    if (matches.back().after >= 0) matched[matches.back().after] = true;
  }
  const Pose back = motion.inverse();
  const bool allCompared = rowsToCompare(reference).size() == reference.positions.size();
  for (int row = 0; allCompared && row < countOf(matched); ++row) {
    if (!matched[row] && reference.lattice.depthOf(back * moved.positions[row]) >= 0)
      matches.push_back({-1, row, moved.positions[row]});
  }
  const Rows<double> zeros = Rows<double>::Zero(countOf(matches), moved.values.cols());
  MatchedRows rows{zeros, zeros, decltype(MatchedRows::atBorder)(matches.size())};
  for (int row = 0; row < countOf(matches); ++row) {
    const auto& [before, after, position] = matches[row];
    if (before >= 0) rows.before.row(row) = reference.values.row(before).cast<double>();
    if (after >= 0) rows.after.row(row) = moved.values.row(after).cast<double>();
    rows.atBorder[row] = std::min(to.depthOf(position, motion.linear()),
                                  reference.lattice.depthOf(back * position, motion.linear())) < to.borderDepth();
  }
  return rows;
}

/// Multiplies rows from the right.
Eigen::MatrixXd declaredLaw(std::span<const int> blockDegrees, const Rotation& rotation, Eigen::Index width) {
  const std::vector<Rows<double>> wigner = wignerMatrices(rotation, std::ranges::max(blockDegrees));
  Eigen::MatrixXd law = Eigen::MatrixXd::Zero(width, width);
  Eigen::Index first = 0;
  for (const int degree : blockDegrees) {
    law.block(first, first, wigner[degree].rows(), wigner[degree].rows()) = wigner[degree].transpose();
    first += wigner[degree].rows();
  }
  return law;
}

}  // namespace

std::optional<StageDifference> compareStages(const Stage& reference, const Stage& moved, const Pose& motion) {
  if (!reference.lattice.mapsOnto(moved.lattice, motion) || reference.values.cols() != moved.values.cols()) return {};
  const auto [before, after, atBorder] = matchRows(reference, moved, motion);
  if (before.rows() == 0) return {};
  const Eigen::MatrixXd law = reference.blockDegrees.empty()
                                  ? Eigen::MatrixXd(Eigen::MatrixXd(before.transpose() * before)
                                                        .completeOrthogonalDecomposition()
                                                        .solve(Eigen::MatrixXd(before.transpose() * after)))
                                  : declaredLaw(reference.blockDegrees, motion.linear(), before.cols());
  const Eigen::ArrayXXd squares = (after - before * law).array().square();
  const bool dense = countOf(moved.positions) == moved.lattice.cellCount();
  const Eigen::RowVectorXd usual =
      dense ? Eigen::RowVectorXd(after.colwise().mean()) : Eigen::RowVectorXd::Zero(after.cols());
  const Eigen::ArrayXd sizes =
      (after.rowwise() - usual).colwise().squaredNorm().array() + 1e-8 * after.squaredNorm() + 1e-30;
  const Eigen::ArrayXd byRow = squares.rowwise().sum() / sizes.sum();
  return StageDifference{std::sqrt(byRow.sum()), std::sqrt(atBorder.select(0, byRow).sum()),
                         std::sqrt(atBorder.select(byRow, 0).sum()),
                         (squares.colwise().sum().transpose() / sizes).sqrt(),
                         (after + before).colwise().norm().array() < 1e-2 * after.colwise().norm().array()};
}

bool isElementwise(const Stage& before, const Stage& after) {
  if (before.values.rows() != after.values.rows() || before.values.cols() != after.values.cols()) return false;
  std::vector<int> rows = rowsToCompare(before);
  for (int channel = 0; channel < after.values.cols(); ++channel) {
    std::ranges::sort(
        rows, {}, [&](int row) { return std::isnan(before.values(row, channel)) ? 0 : before.values(row, channel); });
    const Eigen::ArrayXf values = after.values.col(channel)(rows);
    // Along its argument, an activation rises or falls a few times. Anything else jumps about.
    const float travel = (values.tail(values.size() - 1) - values.head(values.size() - 1)).abs().sum();
    if (travel > 3 * (values.maxCoeff() - values.minCoeff())) return false;
  }
  return true;
}

double bendOf(const Stage& before, const Stage& after, int channel) {
  const Eigen::VectorXd from = before.values.col(channel).cast<double>().normalized();
  const Eigen::VectorXd to = after.values.col(channel).cast<double>().normalized();
  return (to - to.dot(from) * from).norm();
}

Stage stageOfVoxels(const Voxels& voxels) {
  Stage stage{voxels.lattice, voxels.centroids, Rows<float>(voxels.size(), 4)};
  for (int row = 0; row < voxels.size(); ++row) stage.values.row(row) << 1, voxels.colors[row].transpose();
  return stage;
}

}  // namespace fourtran
