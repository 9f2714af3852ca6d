#include "model/field/grid_synthesis.h"

#include <hwy/aligned_allocator.h>

#include <cmath>
#include <map>
#include <mutex>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/field/grid_synthesis.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fourtran::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<float>;
using Vector = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr std::ptrdiff_t kLanes = hn::MaxLanes(kTag);

/// `Width` vectors side by side. They are nested, since GCC keeps an array of them in memory.
template <int Width>
struct VectorSum {
  Vector first;
  VectorSum<Width - 1> rest;

  HWY_INLINE VectorSum() : first(hn::Zero(kTag)) {}
  HWY_INLINE explicit VectorSum(const float* from) : first(hn::Load(kTag, from)), rest(from + kLanes) {}

  HWY_INLINE void add(float weight, const float* from) {
    first = hn::MulAdd(hn::Set(kTag, weight), hn::Load(kTag, from), first);
    rest.add(weight, from + kLanes);
  }

  HWY_INLINE void store(float* to) const {
    hn::Store(first, kTag, to);
    rest.store(to + kLanes);
  }
};

/// The sums of a circle's four kinds of wave at θ give its values at θ, -θ, π - θ and π + θ.
template <int Width>
HWY_INLINE void storeReflections(const VectorSum<Width>& evenCosines, const VectorSum<Width>& evenSines,
                                 const VectorSum<Width>& oddCosines, const VectorSum<Width>& oddSines,
                                 const std::array<float*, 4>& to, std::ptrdiff_t offset = 0) {
  if constexpr (Width > 0) {
    const Vector farCosines = evenCosines.first - oddCosines.first;
    const Vector farSines = evenSines.first - oddSines.first;
    hn::Store(farCosines - farSines, kTag, to[2] + offset);
    hn::Store(farCosines + farSines, kTag, to[3] + offset);
    const Vector cosines = evenCosines.first + oddCosines.first;
    const Vector sines = evenSines.first + oddSines.first;
    hn::Store(cosines - sines, kTag, to[1] + offset);
    // Last, to stand where a circle of one step makes all four the same place.
    hn::Store(cosines + sines, kTag, to[0] + offset);
    storeReflections(evenCosines.rest, evenSines.rest, oddCosines.rest, oddSines.rest, to, offset + kLanes);
  }
}

template <>
struct VectorSum<0> {
  VectorSum() = default;
  explicit VectorSum(const float* /*from*/) {}
  void add(float /*weight*/, const float* /*from*/) {}
  void store(float* /*to*/) const {}
};

/// Evaluates `Width` vectors of functions at once, one function in each lane, one tilt at a time.
template <int Width>
class Batch {
 public:
  static constexpr std::ptrdiff_t kSize = Width * kLanes;

  explicit Batch(const GridSynthesis::Tables& tables)
      : tables_(tables),
        coefficients_(tables.coefficients * kSize),
        ringWaves_(kSize * tables.waves * tables.waves),
        tiltWaves_(kSize * tables.mostAzimuths * tables.waves),
        values_(tables.twists.steps * kSize) {}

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
    const std::ptrdiff_t stride = tables_.waves * kSize;
    int tilt = 0;
    for (const GridSynthesis::Tables::Ring& ring : tables_.rings) {
      sumRing(ring);
      for (std::ptrdiff_t wave = 0; wave < tables_.waves; ++wave) {
        sumAround(ring.azimuths, &ringWaves_[wave * stride], &tiltWaves_[wave * kSize], stride);
      }
      for (std::ptrdiff_t azimuth = 0; azimuth < ring.azimuths.steps; ++azimuth) {
        sumAround(tables_.twists, &tiltWaves_[azimuth * stride], values_.data(), kSize);
        visit(tilt++, values_.data());
      }
    }
  }

 private:
  using Sum = VectorSum<Width>;

  void sumRing(const GridSynthesis::Tables::Ring& ring) {
    float* product = ringWaves_.data();
    int term = 0;
    for (const int end : ring.ends) {
      Sum sum;
      for (; term < end; ++term) sum.add(ring.terms[term].weight, &coefficients_[ring.terms[term].coefficient * kSize]);
      sum.store(product);
      product += kSize;
    }
  }

  /// A wave has one size at θ, -θ, π - θ and π + θ, so the four share their products and differ only in signs.
  HWY_INLINE void sumAround(const GridSynthesis::Tables::Circle& circle, const float* amplitudes, float* values,
                            std::ptrdiff_t stride) const {
    const std::ptrdiff_t waves = tables_.waves;
    const std::ptrdiff_t steps = circle.steps;
    const float* weights = circle.waves.data();
    for (std::ptrdiff_t step = 0; step < circle.stepsInQuarter(); ++step, weights += waves) {
      Sum evenCosines(amplitudes);
      Sum evenSines;
      Sum oddCosines;
      Sum oddSines;
      for (std::ptrdiff_t wave = 1; wave < waves; wave += 4) {
        oddCosines.add(weights[wave], amplitudes + wave * kSize);
        oddSines.add(weights[wave + 1], amplitudes + (wave + 1) * kSize);
        if (wave + 2 == waves) break;
        evenCosines.add(weights[wave + 2], amplitudes + (wave + 2) * kSize);
        evenSines.add(weights[wave + 3], amplitudes + (wave + 3) * kSize);
      }
      const std::ptrdiff_t back = step + circle.halfSteps;
      storeReflections(evenCosines, evenSines, oddCosines, oddSines,
                       {values + step * stride, values + (back == 0 ? 0 : steps - back) * stride,
                        values + (steps / 2 - back) * stride, values + (steps / 2 + step) * stride});
    }
  }

  const GridSynthesis::Tables& tables_;
  hwy::AlignedVector<float> coefficients_;
  hwy::AlignedVector<float> ringWaves_;
  hwy::AlignedVector<float> tiltWaves_;
  hwy::AlignedVector<float> values_;
};

/// e^(x - top) for x <= top, within a relative 1e-4, in half the instructions of Highway's fastest exponential. In
/// fixed point, the whole part of the power of 2 is a float's exponent bits, and a cubic gives 2 to the power of the
/// rest.
struct Exponential {
  static constexpr hn::RebindToSigned<Tag> kIntegers{};
  static constexpr float kOne = 1 << 23;
  static constexpr float kPerNat = kOne * std::numbers::log2e_v<float>;

  Vector offset;

  HWY_INLINE explicit Exponential(Vector top)
      : offset(hn::NegMulAdd(top, hn::Set(kTag, kPerNat), hn::Set(kTag, 127 * kOne))) {}

  HWY_INLINE Vector addedTo(Vector sum, Vector x) const {
    // Kept clear of denormal numbers, which are slow.
    const Vector scaled = hn::Max(hn::MulAdd(x, hn::Set(kTag, kPerNat), offset), hn::Set(kTag, 12 * kOne));
    const auto bits = hn::ConvertInRangeTo(kIntegers, scaled);
    const auto fractionMask = hn::Set(kIntegers, (1 << 23) - 1);
    const Vector fraction = hn::ConvertTo(kTag, hn::And(fractionMask, bits));
    Vector power = hn::Set(kTag, 0.07706704F / (kOne * kOne * kOne));
    power = hn::MulAdd(power, fraction, hn::Set(kTag, 0.22764499F / (kOne * kOne)));
    power = hn::MulAdd(power, fraction, hn::Set(kTag, 0.69511679F / kOne));
    power = hn::MulAdd(power, fraction, hn::Set(kTag, 1));
    return hn::MulAdd(power, hn::BitCast(kTag, hn::AndNot(fractionMask, bits)), sum);
  }
};

/// A running maximum, its place, and the sum of exponentials relative to it, for one function in each lane.
struct RunningSum {
  Vector best;
  Vector bestIndex;
  Vector sum;

  HWY_INLINE RunningSum() : best(hn::Set(kTag, -1e30F)), bestIndex(hn::Zero(kTag)), sum(hn::Zero(kTag)) {}

  HWY_INLINE void add(const float* values, std::ptrdiff_t stride, int count, int firstIndex) {
    // Two at a time, so that no instruction waits for the one before it.
    Vector top = best;
    Vector otherTop = best;
    for (int twist = 0; twist < count; twist += 2) {
      top = hn::Max(top, hn::Load(kTag, values + twist * stride));
      otherTop = hn::Max(otherTop, hn::Load(kTag, values + (twist + 1) * stride));
    }
    top = hn::Max(top, otherTop);
    const Exponential exponential(top);
    if (!hn::AllFalse(kTag, top > best)) {
      Vector index = hn::Set(kTag, static_cast<float>(firstIndex));
      for (int twist = 0; twist < count; ++twist, index += hn::Set(kTag, 1))
        bestIndex = hn::IfThenElse(hn::Load(kTag, values + twist * stride) == top, index, bestIndex);
      sum = sum * Exponential(hn::Zero(kTag)).addedTo(hn::Zero(kTag), best - top);
      best = top;
    }
    Vector added = hn::Zero(kTag);
    Vector otherAdded = hn::Zero(kTag);
    for (int twist = 0; twist < count; twist += 2) {
      added = exponential.addedTo(added, hn::Load(kTag, values + twist * stride));
      otherAdded = exponential.addedTo(otherAdded, hn::Load(kTag, values + (twist + 1) * stride));
    }
    sum = sum + (added + otherAdded);
  }
};

void synthesiseOne(const GridSynthesis::Tables& tables, const float* coefficients, float* out) {
  Batch<1> batch(tables);
  batch.load(coefficients, 1);
  batch.synthesise([&](int, const float* values) HWY_ATTR {
    for (int twist = 0; twist < tables.twists.steps; ++twist) *out++ = values[twist * kLanes];
  });
}

void summariseRows(const GridSynthesis::Tables& tables, const float* rows, std::ptrdiff_t count, RotationSummary* out) {
  constexpr int kWidth = 3;
  constexpr std::ptrdiff_t kSize = Batch<kWidth>::kSize;
  const int twists = tables.twists.steps;
  const auto gridSize = static_cast<float>(tables.tilts * twists);
  Batch<kWidth> batch(tables);
  for (std::ptrdiff_t start = 0; start < count; start += kSize) {
    const std::ptrdiff_t filled = std::min(kSize, count - start);
    batch.load(rows + start * tables.coefficients, filled);
    RunningSum running[kWidth];
    batch.synthesise([&](int tilt, const float* values) HWY_ATTR {
      for (int part = 0; part < kWidth; ++part) {
        running[part].add(values + part * kLanes, kSize, twists, tilt * twists);
      }
    });
    for (std::ptrdiff_t row = 0; row < filled; ++row) {
      const RunningSum& sum = running[row / kLanes];
      const std::size_t lane = row % kLanes;
      const float best = hn::ExtractLane(sum.best, lane);
      // Scores of billions round by more than an exponent's range, and the sum may then be anything.
      const float total = std::fmin(std::fmax(hn::ExtractLane(sum.sum, lane), 1.0F), gridSize);
      out[start + row] = {best + std::log(total / gridSize), best,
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

GridSynthesis::Tables::Circle circleOf(int steps, int degree, int halfSteps = 0) {
  GridSynthesis::Tables::Circle circle{steps, halfSteps};
  for (int step = 0; step < circle.stepsInQuarter(); ++step) {
    circle.waves.push_back(1);
    for (int frequency = 1; frequency <= degree; ++frequency) {
      const double angle = 2 * kPi * frequency * (step + 0.5 * halfSteps) / steps;
      circle.waves.insert(circle.waves.end(),
                          {static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))});
    }
  }
  return circle;
}

/// A wave a cos mθ + b sin mθ shows a at θ = 0, and b a quarter of a period on. So the basis is read at those angles.
GridSynthesis::Tables::Ring ringOf(const RotationGroup& group, int degree, Rotations tilts) {
  const int waves = 2 * degree + 1;
  const auto turnThatShows = [](int wave) { return turnZ(wave > 0 && wave % 2 == 0 ? kPi / wave : 0); };
  const int halfSteps = static_cast<int>(tilts.front()(1, 2) > 1e-9);
  const Rotation atZero = turnZ(-kPi * halfSteps / countOf(tilts)) * tilts.front();
  std::vector<Rotation> probes;
  probes.reserve(1L * waves * waves);
  for (int product = 0; product < waves * waves; ++product) {
    probes.emplace_back(turnThatShows(product % waves) * atZero * turnThatShows(product / waves));
  }
  const Rows<double> basis = group.preciseBasis(probes, degree);
  const std::vector<RotationGroup::Frequencies> frequencies = group.frequencies(degree);
  GridSynthesis::Tables::Ring ring{.azimuths = circleOf(countOf(tilts), degree, halfSteps)};
  for (int product = 0; product < waves * waves; ++product) {
    for (int entry = 0; entry < countOf(frequencies); ++entry) {
      const auto [azimuth, twist] = frequencies[entry];
      const double weight = basis(product, entry);
      if (azimuth == (product % waves + 1) / 2 && twist == (product / waves + 1) / 2 && std::abs(weight) > 1e-9) {
        ring.terms.push_back({entry, static_cast<float>(weight)});
      }
    }
    ring.ends.push_back(countOf(ring.terms));
  }
  return ring;
}

GridSynthesis::Tables makeTables(const RotationGroup& group, const RotationGrid& grid, int degree) {
  GridSynthesis::Tables tables{.coefficients = group.coefficientCount(degree),
                               .waves = 2 * degree + 1,
                               .tilts = countOf(grid.tilts()),
                               .twists = circleOf(grid.twists(), degree)};
  for (auto first = grid.tilts().begin(); first != grid.tilts().end();) {
    const auto end = std::find_if(first, grid.tilts().end(),
                                  [&](const Rotation& tilt) { return std::abs(tilt(2, 2) - (*first)(2, 2)) > 1e-9; });
    tables.rings.push_back(ringOf(group, degree, {first, end}));
    tables.mostAzimuths = std::max(tables.mostAzimuths, tables.rings.back().azimuths.steps);
    first = end;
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

double GridSynthesis::operations() const {
  // A comparison, and the exponential with its sum.
  constexpr int kForEachValue = 15;
  const auto around = [&](const Tables::Circle& circle) {
    return circle.stepsInQuarter() * (2 * (tables_.waves - 1) + 8);
  };
  int count = tables_.tilts * (around(tables_.twists) + kForEachValue * tables_.twists.steps);
  for (const Tables::Ring& ring : tables_.rings)
    count += 2 * countOf(ring.terms) + tables_.waves * around(ring.azimuths);
  return count;
}

void GridSynthesis::summarise(const Rows<float>& coefficients, RotationSummary* summaries) const {
  HWY_DYNAMIC_DISPATCH(summariseRows)(tables_, coefficients.data(), coefficients.rows(), summaries);
}

}  // namespace fourtran
#endif
