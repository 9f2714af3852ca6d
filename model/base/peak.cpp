#include "model/base/peak.h"

#include <hwy/aligned_allocator.h>

#include "model/base/parallel.h"
#include "model/base/statistics.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/base/peak.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fourtran::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

/// Adds a multiple of every float to one of twelve sums, `repeats` times. Gives how many operations that was.
double multiplyAdd(const float* values, std::ptrdiff_t count, int repeats) {
  constexpr int kChains = 12;
  const hn::ScalableTag<float> tag;
  const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(tag));
  hn::Vec<decltype(tag)> sums[kChains];
  HWY_UNROLL(kChains)
  for (int chain = 0; chain < kChains; ++chain) sums[chain] = hn::Iota(tag, chain);
  for (int repeat = 0; repeat < repeats; ++repeat) {
    for (std::ptrdiff_t index = 0; index < count; index += lanes) {
      const auto value = hn::Load(tag, values + index);
      HWY_UNROLL(kChains)
      for (auto& sum : sums) sum = hn::MulAdd(value, value, sum);
    }
  }
  HWY_UNROLL(kChains)
  for (const auto& sum : sums) hwy::PreventElision(hn::ReduceSum(tag, sum));
  return 2.0 * kChains * repeats * static_cast<double>(count);
}

}  // namespace
}  // namespace fourtran::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fourtran {
namespace {

HWY_EXPORT(multiplyAdd);

/// The best of a few runs, in which each thread goes through floats of its own: operations and bytes in a nanosecond.
std::array<double, 2> bestRates(std::ptrdiff_t floats, int repeats) {
  const hwy::AlignedVector<float> values(floats * threadCount(), 1e-3F);
  std::vector<double> operations(threadCount());
  double nanoseconds = INFINITY;
  for (int run = 0; run < 7; ++run) {
    const Stopwatch stopwatch;
    parallelChunks(threadCount(), 1, [&](int thread, int) {
      operations[thread] = HWY_DYNAMIC_DISPATCH(multiplyAdd)(&values[thread * floats], floats, repeats);
    });
    nanoseconds = std::min(nanoseconds, 1e6 * stopwatch.milliseconds());
  }
  return {operations[0] * threadCount() / nanoseconds,
          4.0 * repeats * static_cast<double>(values.size()) / nanoseconds};
}

}  // namespace

double peakGigaflops() {
  return bestRates(1024, 200'000)[0];
}

double peakGigabytesPerSecond() {
  return bestRates((1L << 28) / threadCount() / 16 * 16, 1)[1];
}

}  // namespace fourtran
#endif
