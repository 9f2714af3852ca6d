#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <string>

#include "model/base/random.h"
#include "model/policy/checkpoint.h"

namespace fourtran {

/// A network's tensors, by name.
using Weights = std::map<std::string, at::Tensor>;

WeightArrays toArrays(const Weights& weights);
Weights toWeights(const WeightArrays& arrays);

/// Normal entries with deviation `sigma`. LibTorch's own generator is global, so it is not used.
at::Tensor randomTensor(at::IntArrayRef shape, double sigma, Random& random);

/// The name of a level's own copy of a weight.
std::string weightName(std::string_view stem, Level level);

/// One tensor for each level.
struct LevelTensors {
  at::Tensor coarse;
  at::Tensor fine;

  const at::Tensor& of(Level level) const { return level == Level::Coarse ? coarse : fine; }
};

LevelTensors levelWeights(const Weights& weights, std::string_view stem);

}  // namespace fourtran
