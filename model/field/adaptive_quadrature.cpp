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

struct CellScores {
  std::vector<Rotation> rotations;
  std::vector<double> weights;
  std::vector<float> scores;
};

CellScores scoreCells(const RotationCells& cells, std::span<const RotationCells::Id> ids,
                      const std::function<Eigen::VectorXf(Rotations)>& scoresOf) {
  CellScores scored{std::vector<Rotation>(ids.size()), std::vector<double>(ids.size()), std::vector<float>(ids.size())};
  parallelChunks(countOf(ids), 128, [&](int begin, int end) {
    for (int index = begin; index < end; ++index) {
      const RotationCells::Centre centre = cells.centreOf(ids[index]);
      scored.rotations[index] = centre.rotation;
      scored.weights[index] = centre.weight;
    }
    Eigen::VectorXf::Map(&scored.scores[begin], end - begin) =
        scoresOf(Rotations(scored.rotations).subspan(begin, end - begin));
  });
  return scored;
}

}  // namespace

RotationDistribution integrateAdaptively(const std::function<Eigen::VectorXf(Rotations)>& scoresOf, double curvature) {
  // The first side is such that doubling it lands just on the last.
  double side = std::clamp(kPi * std::sqrt(curvature) / kFinestStep, 16.0, 1e4);
  int splits = 0;
  for (; side > 20; side /= 2) ++splits;
  RotationCells cells(static_cast<int>(std::ceil(side)));
  std::vector<RotationCells::Id> ids(cells.count());
  std::iota(ids.begin(), ids.end(), 0);

  CellScores kept;
  bool converged = true;
  for (;; --splits, cells = RotationCells(2 * cells.side())) {
    const CellScores scored = scoreCells(cells, ids, scoresOf);
    const float top = std::ranges::max(scored.scores);
    // A score cannot fall faster than this between a cell's corner and its centre.
    double least = top - std::pow(std::sqrt(kSplitNats) + 0.87 * cells.step() * std::sqrt(curvature / 4), 2);
    if (splits > 0 && std::ranges::count_if(scored.scores, [&](float score) { return score > least; }) > kMostSplit) {
      least = scored.scores[largest(scored.scores, kMostSplit).back()];
      converged = converged && least < top - kSplitNats;
    }
    std::vector<RotationCells::Id> children;
    for (int index = 0; index < countOf(ids); ++index) {
      if (splits > 0 && scored.scores[index] >= least) {
        std::ranges::copy(cells.childrenOf(ids[index]), std::back_inserter(children));
      } else if (scored.scores[index] >= top - kCountedNats) {
        kept.rotations.push_back(scored.rotations[index]);
        kept.weights.push_back(scored.weights[index]);
        kept.scores.push_back(scored.scores[index]);
      }
    }
    if (splits == 0) break;
    ids = std::move(children);
  }
  RotationDistribution distribution = RotationDistribution::of(
      std::make_shared<const RotationGrid>(std::move(kept.rotations), std::move(kept.weights), 1), Rotation::Identity(),
      Eigen::ArrayXf::Map(kept.scores.data(), countOf(kept.scores)));
  // Where there are many cells, those of twice the width still part any two peaks.
  distribution.cellSide = cells.side() > 20 ? cells.side() / 2 : cells.side();
  distribution.converged = converged;
  return distribution;
}

}  // namespace fourtran
