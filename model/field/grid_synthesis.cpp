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
        coefficients_(tables.coefficients * kSize),
        ringWaves_(kSize * tables.waves * tables.waves),
        tiltWaves_(tables.waves * kSize),
        values_(tables.twists * kSize) {}

  void load(const float* rows, std::ptrdiff_t count) {
    const std::ptrdiff_t width = tables_.coefficients;
    for (std::ptrdiff_t row = 0; row < count; ++row) {
      for (std::ptrdiff_t entry = 0; entry < width; ++entry)
        coefficients_[entry * kSize + row] = rows[row * width + entry];
    }
  }

  /// Calls `visit(tilt, values)` for each tilt in order, with values as [twist][function].
  template <class Visit>
  HWY_INLINE void synthesise(Visit visit) {
    int tilt = 0;
    for (const GridSynthesis::Tables::Ring& ring : tables_.rings) {
      sumRing(ring);
      for (; tilt < ring.endTilt; ++tilt) {
        sumTilt(tilt);
        sumTwists();
        visit(tilt, values_.data());
      }
    }
  }

 private:
  struct Sum {
    Vector parts[Width];

    HWY_INLINE Sum() {
      HWY_UNROLL(4)
      for (int part = 0; part < Width; ++part) parts[part] = hn::Zero(kTag);
    }

    HWY_INLINE explicit Sum(const float* from) {
      HWY_UNROLL(4)
      for (int part = 0; part < Width; ++part) parts[part] = hn::Load(kTag, from + part * kLanes);
    }

    HWY_INLINE void add(float weight, const float* from) {
      HWY_UNROLL(4)
      for (int part = 0; part < Width; ++part) {
        parts[part] = hn::MulAdd(hn::Set(kTag, weight), hn::Load(kTag, from + part * kLanes), parts[part]);
      }
    }

    HWY_INLINE void store(float* to) const {
      HWY_UNROLL(4)
      for (int part = 0; part < Width; ++part) hn::Store(parts[part], kTag, to + part * kLanes);
    }
  };

  void sumRing(const GridSynthesis::Tables::Ring& ring) {
    std::ranges::fill(ringWaves_, 0.0F);
    for (const auto& [coefficient, wave, weight] : ring.terms) {
      Sum sum(&ringWaves_[wave * kSize]);
      sum.add(weight, &coefficients_[coefficient * kSize]);
      sum.store(&ringWaves_[wave * kSize]);
    }
  }

  HWY_INLINE void sumTilt(std::ptrdiff_t tilt) {
    const std::ptrdiff_t waves = tables_.waves;
    const float* weights = &tables_.azimuthWaves[tilt * waves];
    for (std::ptrdiff_t twistWave = 0; twistWave < waves; ++twistWave) {
      Sum sum(&ringWaves_[twistWave * kSize]);
      for (std::ptrdiff_t wave = 1; wave < waves; ++wave)
        sum.add(weights[wave], &ringWaves_[(wave * waves + twistWave) * kSize]);
      sum.store(&tiltWaves_[twistWave * kSize]);
    }
  }

  /// Opposite twists share their cosine part, and their sine part but for its sign.
  HWY_INLINE void sumTwists() {
    const std::ptrdiff_t waves = tables_.waves;
    const std::ptrdiff_t twists = tables_.twists;
    float* values = values_.data();
    const float* amplitudes = tiltWaves_.data();
    const float* weights = tables_.twistWaves.data();
    for (std::ptrdiff_t twist = 0; twist <= twists / 2; ++twist, weights += waves) {
      Sum even(amplitudes);
      Sum odd;
      for (std::ptrdiff_t wave = 1; wave < waves; wave += 2) {
        even.add(weights[wave], amplitudes + wave * kSize);
        odd.add(weights[wave + 1], amplitudes + (wave + 1) * kSize);
      }
      const std::ptrdiff_t opposite = twist == 0 ? 0 : twists - twist;
      HWY_UNROLL(4)
      for (int part = 0; part < Width; ++part) {
        hn::Store(even.parts[part] + odd.parts[part], kTag, values + twist * kSize + part * kLanes);
        hn::Store(even.parts[part] - odd.parts[part], kTag, values + opposite * kSize + part * kLanes);
      }
    }
  }

  const GridSynthesis::Tables& tables_;
  hwy::AlignedVector<float> coefficients_;
  hwy::AlignedVector<float> ringWaves_;
  hwy::AlignedVector<float> tiltWaves_;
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
  batch.synthesise([&](int, const float* values) HWY_ATTR {
    for (int twist = 0; twist < tables.twists; ++twist) *out++ = values[twist * kLanes];
  });
}

void summariseRows(const GridSynthesis::Tables& tables, const float* rows, std::ptrdiff_t count, RotationSummary* out) {
  constexpr int kWidth = 4;
  constexpr std::ptrdiff_t kSize = Batch<kWidth>::kSize;
  const auto gridSize = static_cast<float>(tables.tilts * tables.twists);
  Batch<kWidth> batch(tables);
  for (std::ptrdiff_t start = 0; start < count; start += kSize) {
    const std::ptrdiff_t filled = std::min(kSize, count - start);
    batch.load(rows + start * tables.coefficients, filled);
    RunningSum running[kWidth];
    batch.synthesise([&](int tilt, const float* values) HWY_ATTR {
      for (int part = 0; part < kWidth; ++part) {
        running[part].add(values + part * kLanes, kSize, tables.twists, tilt * tables.twists);
      }
    });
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

void addWaves(std::vector<float>& table, double angle, int degree) {
  table.push_back(1);
  for (int frequency = 1; frequency <= degree; ++frequency) {
    table.insert(table.end(),
                 {static_cast<float>(std::cos(frequency * angle)), static_cast<float>(std::sin(frequency * angle))});
  }
}

/// A wave a cos mθ + b sin mθ shows a at θ = 0, and b a quarter of a period on. So the basis is read at those angles.
std::vector<GridSynthesis::Tables::Term> ringTerms(const RotationGroup& group, int degree, const Rotation& meridian) {
  const int waves = 2 * degree + 1;
  const auto turnThatShows = [](int wave) { return turnZ(wave > 0 && wave % 2 == 0 ? kPi / wave : 0); };
  std::vector<Rotation> probes;
  probes.reserve(1L * waves * waves);
  for (int wave = 0; wave < waves * waves; ++wave)
    probes.emplace_back(turnThatShows(wave / waves) * meridian * turnThatShows(wave % waves));
  const Rows<double> basis = group.preciseBasis(probes, degree);
  const std::vector<RotationGroup::Frequencies> frequencies = group.frequencies(degree);
  std::vector<GridSynthesis::Tables::Term> terms;
  for (int entry = 0; entry < countOf(frequencies); ++entry) {
    const auto [azimuth, twist] = frequencies[entry];
    for (int azimuthWave = std::max(0, 2 * azimuth - 1); azimuthWave <= 2 * azimuth; ++azimuthWave) {
      for (int twistWave = std::max(0, 2 * twist - 1); twistWave <= 2 * twist; ++twistWave) {
        const int wave = azimuthWave * waves + twistWave;
        if (std::abs(basis(wave, entry)) > 1e-9) terms.push_back({entry, wave, static_cast<float>(basis(wave, entry))});
      }
    }
  }
  return terms;
}

GridSynthesis::Tables makeTables(const RotationGroup& group, const RotationGrid& grid, int degree) {
  GridSynthesis::Tables tables{group.coefficientCount(degree), 2 * degree + 1, countOf(grid.tilts()), grid.twists()};
  for (int index = 0; index < tables.tilts; ++index) {
    const Rotation& tilt = grid.tilts()[index];
    const double azimuth = std::atan2(-tilt(0, 1), tilt(1, 1));
    if (index == 0 || std::abs(tilt(2, 2) - grid.tilts()[index - 1](2, 2)) > 1e-9) {
      tables.rings.push_back({ringTerms(group, degree, turnZ(-azimuth) * tilt)});
    }
    tables.rings.back().endTilt = index + 1;
    addWaves(tables.azimuthWaves, azimuth, degree);
  }
  for (int twist = 0; twist <= tables.twists / 2; ++twist)
    addWaves(tables.twistWaves, 2 * kPi * twist / tables.twists, degree);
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
