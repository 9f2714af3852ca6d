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

/// Indices of the `count` largest values, largest first, and of equal ones the first. NaN counts as the least.
template <class Values>
std::vector<int> largest(const Values& values, int count) {
  using Ranked = std::pair<std::ranges::range_value_t<Values>, int>;
  const auto isBefore = [](const Ranked& a, const Ranked& b) {
    return a.first > b.first || (a.first == b.first && a.second < b.second);
  };
  const auto wanted = std::min<std::ptrdiff_t>(count, std::ssize(values));
  std::vector<Ranked> kept;
  // Whenever twice as many as wanted are kept, the worse half goes, and sets the bar for the rest.
  const auto halve = [&] {
    std::ranges::nth_element(kept, kept.begin() + wanted - 1, isBefore);
    kept.resize(wanted);
  };
  bool hasBar = false;
  for (int index = 0; index < std::ssize(values) && wanted > 0; ++index) {
    const auto value = values[index];
    if (hasBar && !(value > kept[wanted - 1].first)) continue;
    kept.emplace_back(std::isnan(value) ? std::numeric_limits<typename Ranked::first_type>::lowest() : value, index);
    if (std::ssize(kept) < 2 * wanted) continue;
    halve();
    hasBar = true;
  }
  if (wanted > 0) halve();
  std::ranges::sort(kept, isBefore);
  std::vector<int> order(kept.size());
  std::ranges::transform(kept, order.begin(), &Ranked::second);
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
