#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <ranges>
#include <string>
#include <utility>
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

/// The milliseconds of consecutive steps, by name.
class Laps {
 public:
  /// Ends the step that gave `result`.
  template <class Result>
  Result after(const std::string& name, Result result) {
    times_[name] = std::exchange(lap_, {}).milliseconds();
    return result;
  }

  const std::map<std::string, double>& times() const { return times_; }

 private:
  Stopwatch lap_;
  std::map<std::string, double> times_;
};

}  // namespace fourtran
