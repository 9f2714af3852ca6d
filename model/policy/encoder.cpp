#include "model/policy/encoder.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/addmm.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/silu.h>

#include <format>

#include "model/policy/tensors.h"

namespace fourtran {
namespace {

constexpr int kProducts = 8;
/// Gates start open.
constexpr double kGateBias = 2;
/// In a scene unlike any that it has seen, an encoder could shut every gate. This many sites are kept at least half
/// open, so that the field shows the policy's best guess.
constexpr std::int64_t kFewestOpen = 24;

std::string layerName(const std::string& name, int layer, std::string_view part) {
  return std::format("{}.layer{}.{}", name, layer, part);
}

}  // namespace

void Encoder::initialise(Weights& weights, const std::string& name, const RotationGroup& group, Random& random) {
  const int inputCount = Surroundings::inputCount(group);
  const int width = Surroundings::kShells * inputCount;
  const std::array widths{inputCount + width + Surroundings::kDegree * kProducts, kHidden, kHidden, 1 + kChannels};
  weights[name + ".mix"] = randomTensor({Surroundings::kDegree, width, 2L * kProducts}, 0.25, random);
  for (int layer = 0; layer + 1 < countOf(widths); ++layer) {
    const int inputs = widths[layer];
    const int outputs = widths[layer + 1];
    weights[layerName(name, layer, "weight")] = randomTensor({inputs, outputs}, 1 / std::sqrt(inputs), random);
    weights[layerName(name, layer, "bias")] = randomTensor({outputs}, 0.1, random);
  }
}

Encoder::Encoder(const Weights& weights, const std::string& name) : mix_(weights.at(name + ".mix")) {
  for (int layer = 0; layer < countOf(layers_); ++layer) {
    layers_[layer] = {weights.at(layerName(name, layer, "weight")), weights.at(layerName(name, layer, "bias"))};
  }
}

Encoder::Output Encoder::run(const Surroundings& surroundings) const {
  const std::vector<at::Tensor> degrees = splitDegrees(*surroundings.group, surroundings.moments);
  std::vector<at::Tensor> products;
  for (int l = 1; l <= Surroundings::kDegree; ++l) {
    // Mixing channels commutes with turning, and a dot product within a degree is invariant.
    const std::vector<at::Tensor> halves = degrees[l].matmul(mix_[l - 1]).chunk(2, 2);
    products.push_back((halves[0] * halves[1]).sum(0));
  }
  const at::Tensor quadratic = at::cat(products, 1);
  at::Tensor hidden = at::cat({surroundings.inputs, 0.4 * degrees[0][0], quadratic * (quadratic.abs() + 1).rsqrt()}, 1);
  for (const Layer& layer : std::span(layers_).first(layers_.size() - 1)) {
    hidden = at::silu(at::addmm(layer.bias, hidden, layer.weight));
  }
  const at::Tensor last = at::addmm(layers_.back().bias, hidden, layers_.back().weight);
  const at::Tensor directions = last.narrow(1, 1, kChannels);
  return {last.narrow(1, 0, 1) + kGateBias, directions * (directions.square().sum(1, true) + 1e-2).rsqrt(), hidden};
}

Features Encoder::applyGates(const Surroundings& surroundings, const Output& output) {
  // A sigmoid, stretched so that it reaches exactly 0 and 1.
  const at::Tensor gates = (output.gateLogits.sigmoid() * 1.2 - 0.1).clamp(0, 1).contiguous();
  const float* gate = gates.const_data_ptr<float>();
  std::vector<int> open;
  for (int site = 0; site < countOf(surroundings.positions); ++site) {
    if (gate[site] > 0) open.push_back(site);
  }
  return {std::make_shared<const Sites>(gather(surroundings.positions, open)),
          (output.directions * (gates * surroundings.areas)).index_select(0, toIndexTensor(open))};
}

Features Encoder::featuresOf(const Surroundings& surroundings, Output output) {
  const std::int64_t kept = std::min(kFewestOpen, output.gateLogits.size(0));
  if (kept > 0) {
    const auto least = std::get<0>(output.gateLogits.topk(kept, 0)).min().item<float>();
    // Only as those gates shut. Raising ones that are merely ajar would tie the whole field to one voxel's value.
    output.gateLogits = output.gateLogits - least * std::clamp(-1.5F - least, 0.0F, 1.0F);
  }
  return applyGates(surroundings, output);
}

}  // namespace fourtran
