#include "model/train/optimiser.h"

#include <ATen/core/grad_mode.h>
#include <ATen/ops/_foreach_norm.h>
#include <ATen/ops/eye.h>
#include <ATen/ops/linalg_eigh.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>
#include <torch/csrc/autograd/autograd.h>

namespace fourtran {

Optimiser::Optimiser(const Weights& parameters) : steps_(at::zeros({}, at::kFloat)) {
  for (const auto& [name, parameter] : parameters) {
    const at::Tensor value =
        parameter.detach().view({-1, parameter.dim() > 1 ? parameter.size(-2) : 1, parameter.size(-1)});
    const auto sideOf = [&](int axis) {
      const at::Tensor identity = at::eye(value.size(axis), at::kFloat).repeat({value.size(0), 1, 1});
      return Side{at::zeros_like(identity), identity};
    };
    parameters_.push_back(parameter);
    slots_.push_back({name, value, at::zeros_like(value), at::zeros_like(value), sideOf(1), sideOf(2)});
  }
}

void Optimiser::Slot::descend(const at::Tensor& gradient, double learningRate, int step) {
  constexpr double kMeanDecay = 0.95;
  constexpr double kSquareDecay = 0.99;
  constexpr double kWeightDecay = 0.01;
  constexpr int kRefreshEvery = 40;
  const auto alongAxes = [&](const at::Tensor& matrix) { return left.axes.mT().bmm(matrix).bmm(right.axes); };
  mean.lerp_(gradient, 1 - kMeanDecay);
  square.lerp_(alongAxes(gradient).square(), 1 - kSquareDecay);
  const at::Tensor direction = alongAxes(mean).div_(square.sqrt().add_(1e-8));
  const double unbiased = std::sqrt(1 - std::pow(kSquareDecay, step)) / (1 - std::pow(kMeanDecay, step));
  value.baddbmm_(left.axes.bmm(direction), right.axes.mT(), 1 - learningRate * kWeightDecay, -learningRate * unbiased);

  left.covariance.baddbmm_(gradient, gradient.mT(), kSquareDecay);
  right.covariance.baddbmm_(gradient.mT(), gradient, kSquareDecay);
  if (step % kRefreshEvery != 10) return;
  std::array<at::Tensor, 2> shares;
  for (int index = 0; const Side* side : {&left, &right}) {
    const at::Tensor axes = std::get<1>(at::linalg_eigh(side->covariance));
    shares[index++] = side->axes.mT().bmm(axes).square();
    side->axes.copy_(axes);
  }
  // Each new axis inherits from the old ones that it overlaps.
  square.copy_(shares[0].mT().bmm(square).bmm(shares[1]));
}

void Optimiser::descend(const at::Tensor& loss, double learningRate) {
  constexpr double kLongestGradient = 2;
  const std::vector<at::Tensor> gradients = torch::autograd::grad({loss}, parameters_);
  const at::NoGradGuard unrecorded;
  const auto length = at::stack(at::_foreach_norm(gradients)).norm().item<double>();
  if (!std::isfinite(length)) return;
  const auto step = steps_.add_(1).item<int>();
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    Slot& slot = slots_[index];
    slot.descend(gradients[index].reshape_as(slot.value).div(std::max(1.0, length / kLongestGradient)), learningRate,
                 step);
  }
}

Weights Optimiser::memory() const {
  Weights memory{{"steps", steps_}};
  for (const Slot& slot : slots_) {
    memory.insert({{slot.name + ".value", slot.value},
                   {slot.name + ".mean", slot.mean},
                   {slot.name + ".square", slot.square},
                   {slot.name + ".left_covariance", slot.left.covariance},
                   {slot.name + ".left_axes", slot.left.axes},
                   {slot.name + ".right_covariance", slot.right.covariance},
                   {slot.name + ".right_axes", slot.right.axes}});
  }
  return memory;
}

}  // namespace fourtran
