#include "model/policy/weights.h"

#include <ATen/ops/empty.h>

namespace fourtran {

WeightArrays toArrays(const Weights& weights) {
  WeightArrays arrays;
  for (const auto& [name, tensor] : weights) {
    const at::Tensor dense = tensor.contiguous();
    const float* first = dense.const_data_ptr<float>();
    arrays[name] = {dense.sizes().vec(), {first, first + dense.numel()}};
  }
  return arrays;
}

Weights toWeights(const WeightArrays& arrays) {
  Weights weights;
  for (const auto& [name, array] : arrays) {
    weights[name] = at::empty(array.shape, at::kFloat);
    std::ranges::copy(array.values, weights[name].data_ptr<float>());
  }
  return weights;
}

at::Tensor randomTensor(at::IntArrayRef shape, double sigma, Random& random) {
  at::Tensor tensor = at::empty(shape, at::kFloat);
  std::generate_n(tensor.data_ptr<float>(), tensor.numel(), [&] { return static_cast<float>(random.normal(sigma)); });
  return tensor;
}

std::string weightName(std::string_view stem, Level level) {
  return std::string(stem) + (level == Level::Coarse ? ".coarse" : ".fine");
}

LevelTensors levelWeights(const Weights& weights, std::string_view stem) {
  return {weights.at(weightName(stem, Level::Coarse)), weights.at(weightName(stem, Level::Fine))};
}

}  // namespace fourtran
