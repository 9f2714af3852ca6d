#include "model/field/heat.h"

#include <algorithm>
#include <cmath>

#include "model/base/error.h"
#include "model/base/statistics.h"
#include "model/field/sharp_cells.h"

namespace fourtran {
namespace {

/// Cells this far below the best hold too little probability for their quadrature error to show.
constexpr float kNegligibleNats = 12;
/// The same for a draft's error. It can be less, since such a cell is summed again whenever it is read.
constexpr float kDraftedNats = 8;
/// A sum in which no rotation has more than this share has resolved its peaks.
constexpr double kResolvedShare = 0.02;
constexpr int kLeaders = 4096;
constexpr int kSuspects = 64;
constexpr int kPolished = 192;
/// Cells are summed this many at a time, which bounds the memory used and the wait for Cancel.
constexpr int kBlockCells = 16'384;

struct Leader {
  int cell;
  float score;
  const Rotation* rotation;
  /// Above the score by half of its height over the mean, which is what a grid may miss of a band-limited peak.
  float hope;
};

/// A heat whose cells are being summed, some of them more than once.
class HeatSum {
 public:
  HeatSum(const ActionField& field, Level level, int side, std::stop_token stop)
      : field_(field), level_(level), side_(side), stop_(std::move(stop)), heat_{.lattice = field.lattice(level)} {
    heat_.logProbability.assign(heat_.lattice.cellCount(), 0);
    resolved_.resize(heat_.logProbability.size());
  }

  /// `source` is the field or its draft. Any earlier sums of these cells are forgotten.
  void sum(const ActionField& source, std::span<const int> cells, int side) {
    std::vector<bool> isSummed(resolved_.size());
    for (const int cell : cells) isSummed[cell] = true;
    std::erase_if(leaders_, [&](const Leader& leader) { return isSummed[leader.cell]; });
    const RotationGrid& grid = source.grid(side);
    const double resolvedNats = std::log(kResolvedShare * grid.size());
    while (!cells.empty()) {
      throwIfStopped(stop_);
      const auto block = cells.first(std::min(countOf(cells), kBlockCells));
      const auto summaries = source.summarise(level_, heat_.lattice.centresOf(block), side);
      for (const auto& [cell, summary] : std::views::zip(block, summaries)) {
        if (!std::isfinite(summary.logMarginal)) {
          heat_.logProbability[heat_.notFinite.emplace_back(cell)] = kImpossible;
          continue;
        }
        heat_.logProbability[cell] = summary.logMarginal;
        resolved_[cell] = summary.bestScore - summary.logMarginal < resolvedNats;
        leaders_.push_back({cell, summary.bestScore, &grid.rotations()[summary.bestRotation],
                            1.5F * summary.bestScore - 0.5F * summary.meanScore});
        if (isFirstSum_ && field_.continuous()) suspects_.push_back(leaders_.back());
      }
      if (countOf(leaders_) > 2 * kBlockCells) keepTheBest();
      cells = cells.subspan(block.size());
    }
    if (std::exchange(isFirstSum_, false) && !heat_.notFinite.empty() && leaders_.empty())
      throw InputError("the field holds NaN or infinity at every voxel");
  }

  /// Sums at half the step those of `cells` that matter, unless their peaks are resolved.
  void sharpen(std::vector<int> cells) {
    const float least = std::ranges::max(heat_.logProbability) - kNegligibleNats;
    std::erase_if(cells, [&](int cell) { return resolved_[cell] || heat_.logProbability[cell] < least; });
    sum(field_, cells, 2 * side_);
  }

  /// Puts the field's sums, at half the step, in the place of its draft's, at those of `cells` that matter. The further
  /// the draft turns out to have fallen short, the more of them may.
  void replaceDrafts(std::span<const int> cells) {
    std::vector<float>& logs = heat_.logProbability;
    heat_.drafted.resize(logs.size());
    for (const int cell : cells) heat_.drafted[cell] = !isImpossible(logs[cell]);
    for (float shortfall = 0;;) {
      const float least = std::ranges::max(logs) - kDraftedNats - shortfall;
      const auto matters = [&](int cell) { return heat_.drafted[cell] && logs[cell] >= least; };
      const auto due = cells | std::views::filter(matters) | std::ranges::to<std::vector>();
      if (due.empty()) return;
      const std::vector<float> drafts = gather(logs, due);
      sum(field_, due, 2 * side_);
      for (const auto& [cell, draft] : std::views::zip(due, drafts)) {
        heat_.drafted[cell] = false;
        shortfall = std::max(shortfall, logs[cell] - draft);
      }
    }
  }

  /// The grid has no sample at its poles, where an upright gripper's peak lies, and falls up to 7% short of one there.
  /// A quarter of the step mends that where it would show.
  void polish(std::span<const int> cells) {
    std::vector<int> likeliest =
        gather(std::vector(std::from_range, cells), largest(gather(heat_.logProbability, cells), kPolished));
    std::erase_if(likeliest, [&](int cell) { return heat_.drafted[cell] || isImpossible(heat_.logProbability[cell]); });
    sum(field_, likeliest, 4 * side_);
  }

  Heat finish() && {
    keepTheBest();
    std::ranges::sort(heat_.notFinite);
    heat_.normalise();
    const auto actionOf = [&](const Leader& leader) {
      return Action{heat_.lattice.centreOf(heat_.lattice.cellOf(leader.cell)), *leader.rotation, leader.score};
    };
    std::ranges::transform(leaders_, std::back_inserter(heat_.leaders), actionOf);
    std::ranges::transform(suspects_, std::back_inserter(heat_.suspects), actionOf);
    return std::move(heat_);
  }

 private:
  void keepTheBest() {
    suspects_ = gather(suspects_, largest(suspects_ | std::views::transform(&Leader::hope), kSuspects));
    leaders_ = gather(leaders_, largest(leaders_ | std::views::transform(&Leader::score), kLeaders));
  }

  const ActionField& field_;
  Level level_;
  int side_;
  std::stop_token stop_;
  Heat heat_;
  bool isFirstSum_ = true;
  std::vector<bool> resolved_;
  /// Kept as the sums go along, since a field may have millions of cells.
  std::vector<Leader> leaders_;
  std::vector<Leader> suspects_;
};

}  // namespace

Heat computeHeat(const ActionField& field, const std::stop_token& stop) {
  std::optional<Heat> own = field.ownHeat();
  // Turns in the plane are so few that one fine sum costs less than working the coefficients out twice. Their grid is
  // three times as close as its side says.
  const bool planar = field.group().isPlanar();
  const int side = (planar ? 4 : 1) * field.heatSide();
  Heat heat = own ? std::move(*own) : computeHeat(field, Level::Coarse, side, stop, field.draft().get());
  resolveSharpCells(heat, field, Level::Coarse, own ? 4 : (planar ? 3 : 2) * side, stop);
  return heat;
}

Heat computeHeat(const ActionField& field, Level level, int side, const std::stop_token& stop,
                 const ActionField* draft) {
  const std::vector<int> cells = field.support(level);
  HeatSum heat(field, level, side, stop);
  heat.sum(draft != nullptr ? *draft : field, cells, side);
  if (draft != nullptr) {
    heat.replaceDrafts(cells);
    heat.polish(cells);
  } else if (field.continuous() && !field.group().isPlanar()) {
    heat.sharpen(cells);
  }
  return std::move(heat).finish();
}

std::vector<float> logProbabilitiesOf(const ActionField& field, const Heat& heat, std::span<const int> cells) {
  const auto isDrafted = [&](int cell) { return heat.isDrafted(cell); };
  const auto drafted = cells | std::views::filter(isDrafted) | std::ranges::to<std::vector>();
  std::vector<float> logs = gather(heat.logProbability, cells);
  if (drafted.empty()) return logs;
  const auto summaries = field.summarise(Level::Coarse, heat.lattice.centresOf(drafted), 2 * field.heatSide());
  for (auto summary = summaries.begin(); auto&& [cell, log] : std::views::zip(cells, logs)) {
    if (isDrafted(cell)) log = static_cast<float>(summary++->logMarginal - heat.logTotal);
  }
  return logs;
}

double probabilityAt(const ActionField& field, const Heat& heat, const Point& position) {
  return std::exp(static_cast<double>(logProbabilitiesOf(field, heat, std::array{heat.cellAt(position)}).front()));
}

std::vector<Action> bestOnGrid(const ActionField& field, Points positions, int side, int count) {
  const std::vector<RotationSummary> summaries = field.summarise(Level::Fine, positions, side);
  std::vector<float> scores(summaries.size());
  std::ranges::transform(summaries, scores.begin(), &RotationSummary::bestScore);
  std::vector<Action> best;
  for (const int index : largest(scores, count)) {
    best.push_back({positions[index], field.grid(side).rotations()[summaries[index].bestRotation], scores[index]});
  }
  return best;
}

}  // namespace fourtran
