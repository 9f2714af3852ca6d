#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <numeric>
#include <ranges>
#include <vector>

namespace fourtran {

/// The value with `fraction` of the others below it, interpolated; NaN if there are none.
inline double quantile(std::vector<double> values, double fraction) {
  if (values.empty()) return std::numeric_limits<double>::quiet_NaN();
  std::ranges::sort(values);
  const double rank = fraction * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(rank);
  return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], rank - static_cast<double>(below));
}

inline double median(std::vector<double> values) {
  return quantile(std::move(values), 0.5);
}

/// Indices of the `count` largest values, largest first.
template <class Values>
std::vector<int> largest(const Values& values, int count) {
  const auto all = std::views::iota(0, static_cast<int>(values.size()));
  std::vector<int> order(std::min<std::size_t>(count, all.size()));
  std::ranges::partial_sort_copy(all, order, [&](int a, int b) { return values[a] > values[b]; });
  return order;
}

class Stopwatch {
 public:
  double milliseconds() const { return std::chrono::duration<double, std::milli>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace fourtran
