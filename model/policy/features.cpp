#include "model/policy/features.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/zeros.h>
#include <torch/csrc/autograd/custom_function.h>

#include "model/policy/tensors.h"

namespace fourtran {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

struct MomentCall : torch::CustomClassHolder {
  MomentBasis basis;
  std::shared_ptr<const Sites> sites;
  std::vector<Point> queries;
};

struct MomentFunction : torch::autograd::Function<MomentFunction> {
  static at::Tensor forward(AutogradContext* context, const at::Tensor& features, c10::intrusive_ptr<MomentCall> call) {
    at::Tensor moments =
        at::empty({call->basis.harmonics(), std::ssize(call->queries), call->basis.width()}, at::kFloat);
    applyMoments(call->basis, *call->sites, call->queries, features.const_data_ptr<float>(), moments.data_ptr<float>());
    context->saved_data["call"] = c10::IValue::make_capsule(std::move(call));
    return moments;
  }

  static variable_list backward(AutogradContext* context, const variable_list& gradients) {
    const auto call = c10::static_intrusive_pointer_cast<MomentCall>(context->saved_data["call"].toCapsule());
    const at::Tensor moments = gradients[0].contiguous();
    const at::Tensor features = at::zeros({std::ssize(call->sites->points), kChannels}, at::kFloat);
    applyMomentsTransposed(call->basis, *call->sites, call->queries, moments.const_data_ptr<float>(),
                           features.data_ptr<float>());
    return {features, {}};
  }
};

}  // namespace

at::Tensor Features::moments(const MomentBasis& basis, Points queries) const {
  const auto call = c10::make_intrusive<MomentCall>();
  call->basis = basis;
  call->sites = sites;
  call->queries.assign(queries.begin(), queries.end());
  return MomentFunction::apply(values.contiguous(), call);
}

Features Features::mergedWithin(const Lattice& cells) const {
  const Rows<float> rows = toRows(values);
  Rows<float> sums = Rows<float>::Zero(rows.rows(), kChannels);
  std::vector<int> slotOfCell(cells.cellCount(), -1);
  std::vector<Point> centres;
  std::vector<double> weights;
  for (const auto& [site, point] : std::views::enumerate(sites->points)) {
    int& slot = slotOfCell[cells.indexOf(cells.nearestCell(point))];
    if (slot < 0) {
      slot = countOf(centres);
      centres.push_back(point);
      weights.push_back(std::numeric_limits<float>::min());
    }
    const double weight = rows.row(site).norm();
    weights[slot] += weight;
    centres[slot] += weight / weights[slot] * (point - centres[slot]);
    sums.row(slot) += rows.row(site);
  }
  sums.conservativeResize(countOf(centres), Eigen::NoChange);
  return {std::make_shared<const Sites>(std::move(centres)), toTensor(sums)};
}

}  // namespace fourtran
