#include "model/field/grid_synthesis.h"

#include <hwy/aligned_allocator.h>

#include <cmath>
#include <map>
#include <mutex>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/field/grid_synthesis.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/contrib/math/fast_math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fourtran::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<float>;
using Vector = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr std::ptrdiff_t kLanes = hn::MaxLanes(kTag);

/// Evaluates `Width` vectors of functions at once, one function in each lane, one tilt at a time.
template <int Width>
class Batch {
 public:
  static constexpr std::ptrdiff_t kSize = Width * kLanes;

  explicit Batch(const GridSynthesis::Tables& tables)
      : tables_(tables),
        coefficients_(tables.order.size() * kSize),
        amplitudes_(2 * (tables.degree + 1L) * kSize),
        values_(tables.twists * kSize) {}

  void load(const float* rows, std::ptrdiff_t count) {
    const std::ptrdiff_t width = std::ssize(tables_.order);
    for (std::ptrdiff_t entry = 0; entry < width; ++entry) {
      const float* column = rows + tables_.order[entry];
      for (std::ptrdiff_t row = 0; row < count; ++row) coefficients_[entry * kSize + row] = column[row * width];
    }
  }

  /// Returns [twist][function].
  const float* synthesise(int tilt) {
    const float* shares = &tables_.waveShares[2 * tables_.order.size() * tilt];
    std::ptrdiff_t entry = 0;
    for (std::ptrdiff_t frequency = 0; frequency <= tables_.degree; ++frequency) {
      Sums sums;
      for (; entry < tables_.frequencyEnds[frequency]; ++entry) {
        sums.add(shares + 2 * entry, &coefficients_[entry * kSize], &coefficients_[entry * kSize]);
      }
      HWY_UNROLL(4)
      for (int part = 0; part < Width; ++part) {
        hn::Store(sums.even[part], kTag, &amplitudes_[2 * frequency * kSize + part * kLanes]);
        hn::Store(sums.odd[part], kTag, &amplitudes_[(2 * frequency + 1) * kSize + part * kLanes]);
      }
    }
    // Opposite twists share their cosine part, and their sine part but for its sign.
    for (std::ptrdiff_t twist = 0; twist <= tables_.twists / 2; ++twist) {
      const float* waves = &tables_.waves[2 * twist * (tables_.degree + 1)];
      const std::ptrdiff_t opposite = twist == 0 ? 0 : tables_.twists - twist;
      Sums sums;
      for (std::ptrdiff_t wave = 0; wave <= 2L * tables_.degree; wave += 2) {
        sums.add(waves + wave, &amplitudes_[wave * kSize], &amplitudes_[(wave + 1) * kSize]);
      }
      HWY_UNROLL(4)
      for (int part = 0; part < Width; ++part) {
        hn::Store(sums.even[part] + sums.odd[part], kTag, &values_[twist * kSize + part * kLanes]);
        hn::Store(sums.even[part] - sums.odd[part], kTag, &values_[opposite * kSize + part * kLanes]);
      }
    }
    return values_.data();
  }

 private:
  struct Sums {
    Vector even[Width];
    Vector odd[Width];

    HWY_INLINE Sums() {
      HWY_UNROLL(4)
      for (int part = 0; part < Width; ++part) even[part] = odd[part] = hn::Zero(kTag);
    }

    HWY_INLINE void add(const float* weights, const float* forEven, const float* forOdd) {
      HWY_UNROLL(4)
      for (int part = 0; part < Width; ++part) {
        even[part] = hn::MulAdd(hn::Set(kTag, weights[0]), hn::Load(kTag, forEven + part * kLanes), even[part]);
        odd[part] = hn::MulAdd(hn::Set(kTag, weights[1]), hn::Load(kTag, forOdd + part * kLanes), odd[part]);
      }
    }
  };

  const GridSynthesis::Tables& tables_;
  hwy::AlignedVector<float> coefficients_;
  hwy::AlignedVector<float> amplitudes_;
  hwy::AlignedVector<float> values_;
};

/// A running maximum, its place, and the sum of exponentials relative to it, for one function in each lane.
struct RunningSum {
  Vector best;
  Vector bestIndex;
  Vector sum;

  HWY_INLINE RunningSum() : best(hn::Set(kTag, -1e30F)), bestIndex(hn::Zero(kTag)), sum(hn::Zero(kTag)) {}

  HWY_INLINE void add(const float* values, std::ptrdiff_t stride, int count, int firstIndex) {
    Vector top = best;
    for (int twist = 0; twist < count; ++twist) top = hn::Max(top, hn::Load(kTag, values + twist * stride));
    if (!hn::AllFalse(kTag, top > best)) {
      for (int twist = 0; twist < count; ++twist) {
        const auto isTop = hn::Load(kTag, values + twist * stride) == top;
        bestIndex = hn::IfThenElse(isTop, hn::Set(kTag, static_cast<float>(firstIndex + twist)), bestIndex);
      }
      sum = sum * hn::FastExpMinusOrZero(kTag, best - top);
      best = top;
    }
    Vector added = hn::Zero(kTag);
    for (int twist = 0; twist < count; ++twist) {
      added = added + hn::FastExpMinusOrZero(kTag, hn::Load(kTag, values + twist * stride) - top);
    }
    sum = sum + added;
  }
};

void synthesiseOne(const GridSynthesis::Tables& tables, const float* coefficients, float* out) {
  Batch<1> batch(tables);
  batch.load(coefficients, 1);
  for (int tilt = 0; tilt < tables.tilts; ++tilt) {
    const float* values = batch.synthesise(tilt);
    for (int twist = 0; twist < tables.twists; ++twist) *out++ = values[twist * kLanes];
  }
}

void summariseRows(const GridSynthesis::Tables& tables, const float* rows, std::ptrdiff_t count, RotationSummary* out) {
  constexpr int kWidth = 4;
  constexpr std::ptrdiff_t kSize = Batch<kWidth>::kSize;
  const auto gridSize = static_cast<float>(tables.tilts * tables.twists);
  Batch<kWidth> batch(tables);
  for (std::ptrdiff_t start = 0; start < count; start += kSize) {
    const std::ptrdiff_t filled = std::min(kSize, count - start);
    batch.load(rows + start * std::ssize(tables.order), filled);
    RunningSum running[kWidth];
    for (int tilt = 0; tilt < tables.tilts; ++tilt) {
      const float* values = batch.synthesise(tilt);
      for (int part = 0; part < kWidth; ++part) {
        running[part].add(values + part * kLanes, kSize, tables.twists, tilt * tables.twists);
      }
    }
    for (std::ptrdiff_t row = 0; row < filled; ++row) {
      const RunningSum& sum = running[row / kLanes];
      const std::size_t lane = row % kLanes;
      const float best = hn::ExtractLane(sum.best, lane);
      out[start + row] = {best + std::log(hn::ExtractLane(sum.sum, lane) / gridSize), best,
                          static_cast<int>(hn::ExtractLane(sum.bestIndex, lane))};
    }
  }
}

}  // namespace
}  // namespace fourtran::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fourtran {
namespace {

HWY_EXPORT(synthesiseOne);
HWY_EXPORT(summariseRows);

GridSynthesis::Tables makeTables(const RotationGroup& group, const RotationGrid& grid, int degree) {
  GridSynthesis::Tables tables{.degree = degree, .tilts = countOf(grid.tilts()), .twists = grid.twists()};
  const std::vector<int> frequencies = group.twistFrequencies(degree);
  const Rows<float> untwisted = group.basis(grid.tilts(), degree);
  tables.waveShares.resize(2 * untwisted.size());
  for (int frequency = 0; frequency <= degree; ++frequency) {
    // A wave a cos mγ + b sin mγ shows a at γ = 0, and b a quarter of a period on.
    std::vector<Rotation> twisted = grid.tilts();
    for (Rotation& tilt : twisted) tilt *= turnZ(kPi / 2 / std::max(frequency, 1));
    const Rows<float> quarterOn = group.basis(twisted, degree);
    for (int entry = 0; entry < countOf(frequencies); ++entry) {
      if (frequencies[entry] != frequency) continue;
      for (int tilt = 0; tilt < tables.tilts; ++tilt) {
        const std::size_t slot = 2 * (tilt * frequencies.size() + tables.order.size());
        tables.waveShares[slot] = untwisted(tilt, entry);
        tables.waveShares[slot + 1] = quarterOn(tilt, entry);
      }
      tables.order.push_back(entry);
    }
    tables.frequencyEnds.push_back(countOf(tables.order));
  }
  for (int twist = 0; twist <= tables.twists / 2; ++twist) {
    for (int frequency = 0; frequency <= degree; ++frequency) {
      const double phase = 2 * kPi * twist * frequency / tables.twists;
      tables.waves.push_back(static_cast<float>(std::cos(phase)));
      tables.waves.push_back(static_cast<float>(std::sin(phase)));
    }
  }
  return tables;
}

}  // namespace

const GridSynthesis& GridSynthesis::shared(const RotationGroup& group, int side, int degree) {
  static std::mutex mutex;
  static std::map<std::tuple<std::string_view, int, int>, GridSynthesis> made;
  const std::scoped_lock lock(mutex);
  return made.try_emplace({group.name(), side, degree}, group, side, degree).first->second;
}

GridSynthesis::GridSynthesis(const RotationGroup& group, int side, int degree)
    : grid_(group.equalVolumeGrid(side)), tables_(makeTables(group, grid_, degree)) {}

Eigen::VectorXf GridSynthesis::values(const Eigen::VectorXf& coefficients) const {
  Eigen::VectorXf out(grid_.size());
  HWY_DYNAMIC_DISPATCH(synthesiseOne)(tables_, coefficients.data(), out.data());
  return out;
}

void GridSynthesis::summarise(const Rows<float>& coefficients, RotationSummary* summaries) const {
  HWY_DYNAMIC_DISPATCH(summariseRows)(tables_, coefficients.data(), coefficients.rows(), summaries);
}

}  // namespace fourtran
#endif
