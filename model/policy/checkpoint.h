#pragma once

#include <map>
#include <string>

#include "model/policy/architecture.h"

namespace fourtran {

struct WeightArray {
  std::vector<std::int64_t> shape;
  std::vector<float> values;

  bool operator==(const WeightArray&) const = default;
};

using WeightArrays = std::map<std::string, WeightArray>;

/// All that defines a Fourier Transporter, and where it came from. The weights are plain arrays, so that code which
/// only passes a checkpoint along need not compile LibTorch's headers.
struct Checkpoint {
  Architecture architecture;
  WeightArrays weights;
  /// The command that trained it.
  std::string command;
  std::uint64_t seed = 0;
};

}  // namespace fourtran
