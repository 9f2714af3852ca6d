#include "model/field/adaptive_quadrature.h"

#include "model/base/parallel.h"
#include "model/base/statistics.h"
#include "model/group/rotation_cells.h"

namespace fourtran {
namespace {

/// Step times √curvature. A round peak is then sampled every 1.1 standard deviations, and a ring every 1.3.
constexpr double kFinestStep = 1.9;
/// Cells that might come within this of the top are split, and those within the second are still counted.
constexpr double kSplitNats = 13;
constexpr double kCountedNats = 26;
constexpr int kMostSplit = 60'000;

std::vector<float> scoreCells(const RotationCells& cells, std::span<const RotationCells::Id> ids,
                              const std::function<Eigen::VectorXf(Rotations)>& scoresOf) {
  std::vector<float> scores(ids.size());
  parallelChunks(countOf(ids), 128, [&](int begin, int end) {
    std::vector<Rotation> rotations(end - begin);
    for (int index = begin; index < end; ++index) rotations[index - begin] = cells.centreOf(ids[index]).rotation;
    Eigen::VectorXf::Map(&scores[begin], end - begin) = scoresOf(rotations);
  });
  return scores;
}

/// A cell that is not split. Its rotation is made again at the end, since there may be hundreds of thousands.
struct Leaf {
  RotationCells::Id id;
  int side;
  float score;
};

RotationDistribution distributionOn(const std::vector<Leaf>& leaves) {
  std::vector<Rotation> rotations(leaves.size());
  std::vector<double> weights(leaves.size());
  Eigen::ArrayXf scores(leaves.size());
  parallelChunks(countOf(leaves), 1024, [&](int begin, int end) {
    for (int index = begin; index < end; ++index) {
      const RotationCells::Centre centre = RotationCells(leaves[index].side).centreOf(leaves[index].id);
      rotations[index] = centre.rotation;
      weights[index] = centre.weight;
      scores[index] = leaves[index].score;
    }
  });
  return RotationDistribution::of(std::make_shared<const RotationGrid>(std::move(rotations), std::move(weights), 1),
                                  Rotation::Identity(), scores);
}

}  // namespace

RotationDistribution integrateAdaptively(const std::function<Eigen::VectorXf(Rotations)>& scoresOf, double curvature) {
  // The first side is such that doubling it lands just on the last.
  const double lastSide = std::clamp(kPi * std::sqrt(curvature) / kFinestStep, 16.0, 1e4);
  int splits = static_cast<int>(std::ceil(std::log2(lastSide / 20)));
  RotationCells cells(static_cast<int>(std::ceil(std::ldexp(lastSide, -splits))));
  std::vector<RotationCells::Id> ids(cells.count());
  std::iota(ids.begin(), ids.end(), 0);

  std::vector<Leaf> leaves;
  bool converged = true;
  for (;; --splits, cells = RotationCells(2 * cells.side())) {
    const std::vector<float> scores = scoreCells(cells, ids, scoresOf);
    const float top = std::ranges::max(scores);
    // A score cannot fall faster than this between a cell's corner and its centre.
    double least = top - std::pow(std::sqrt(kSplitNats) + 0.87 * cells.step() * std::sqrt(curvature / 4), 2);
    if (splits > 0 && std::ranges::count_if(scores, [&](float score) { return score > least; }) > kMostSplit) {
      least = scores[largest(scores, kMostSplit).back()];
      converged = converged && least < top - kSplitNats;
    }
    std::vector<RotationCells::Id> children;
    for (int index = 0; index < countOf(ids); ++index) {
      // The count matters where rounding has made many scores equal.
      if (splits > 0 && scores[index] >= least && countOf(children) < 8 * kMostSplit) {
        std::ranges::copy(cells.childrenOf(ids[index]), std::back_inserter(children));
      } else if (scores[index] >= top - kCountedNats) {
        leaves.push_back({ids[index], cells.side(), scores[index]});
      }
    }
    if (splits == 0) break;
    ids = std::move(children);
  }
  RotationDistribution distribution = distributionOn(leaves);
  // Where there are many cells, those of twice the width still part any two peaks.
  distribution.cellSide = cells.side() > 20 ? cells.side() / 2 : cells.side();
  distribution.converged = converged;
  return distribution;
}

}  // namespace fourtran
