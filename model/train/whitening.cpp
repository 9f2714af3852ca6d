#include "model/train/whitening.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/eye.h>
#include <ATen/ops/linalg_eigh.h>
#include <ATen/ops/zeros.h>

#include "model/policy/tensors.h"

namespace fourtran {

Whitening::Whitening(const MomentBasis& basis)
    : group_(basis.group),
      covariance_(at::zeros({basis.degree + 1, basis.width(), basis.width()}, at::kFloat)),
      matrices_(at::eye(basis.width(), at::kFloat).repeat({basis.degree + 1, 1, 1})),
      observed_(at::zeros({}, at::kFloat)) {}

void Whitening::observe(const at::Tensor& moments) {
  constexpr int kRefreshEvery = 20;
  // Directions weaker than this share of the mean are mostly noise, and are not blown up.
  constexpr double kFloor = 0.05;
  const auto observed = observed_.item<int>();
  const double rate = std::max(0.01, 1.0 / (observed + 1));
  const std::vector<at::Tensor> degrees = splitDegrees(*group_, moments.detach());
  for (int l = 0; l < countOf(degrees); ++l) {
    const at::Tensor rows = degrees[l].flatten(0, 1);
    covariance_[l].addmm_(rows.t(), rows, 1 - rate, rate / static_cast<double>(rows.size(0)));
  }
  if (observed < kRefreshEvery || observed % kRefreshEvery == 0) {
    const auto [variances, axes] = at::linalg_eigh(covariance_);
    const at::Tensor scales = (variances.clamp_min(0) + kFloor * variances.mean(1, true) + 1e-6).rsqrt();
    matrices_ = (axes * scales.unsqueeze(1)).bmm(axes.mT());
  }
  observed_.add_(1);
}

Weights Whitening::memory(const std::string& name) const {
  return {{name + ".covariance", covariance_}, {name + ".whitening", matrices_}, {name + ".observed", observed_}};
}

}  // namespace fourtran
