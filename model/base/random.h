#pragma once

#include <cstdint>
#include <optional>
#include <random>

#include "model/base/arrays.h"

namespace fourtran {

/// Seeded draws. The standard distributions differ between libraries, and `TASK:SEED` must not, so none is used.
class Random {
 public:
  /// Different streams of one seed are independent.
  explicit Random(std::uint64_t seed, std::uint32_t stream = 0);

  double uniform(double low = 0, double high = 1);
  double normal(double sigma = 1);
  int below(int count);
  bool chance(double probability) { return uniform() < probability; }
  std::uint64_t seed() { return engine_(); }

  Eigen::Vector3d normalVector(double sigma = 1);
  /// Any that is not quite black or white in a channel.
  Color color();
  /// Uniform under the Haar measure.
  Rotation rotation();

 private:
  std::mt19937_64 engine_;
  /// Normal draws come in pairs.
  std::optional<double> spare_;
};

}  // namespace fourtran
