#include "model/train/slope_loss.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/stack.h>

#include "model/policy/tensors.h"

namespace fourtran {
namespace {

/// The moments about `queries` of each patch, as [patch, query, harmonic, shell · channel].
at::Tensor momentsOfPatches(const Features& features, const MomentBasis& basis, Points queries, Random& random) {
  constexpr int kPatches = 6;
  const std::vector<Point>& sites = features.sites->points;
  std::vector<Point> middles(sites.empty() ? 0 : kPatches);
  for (Point& middle : middles) middle = sites[random.below(countOf(sites))];
  std::array<std::vector<int>, kPatches> patches;
  for (int site = 0; site < countOf(sites); ++site) {
    const auto distance = [&](const Point& middle) { return (middle - sites[site]).squaredNorm(); };
    patches[std::ranges::min_element(middles, {}, distance) - middles.begin()].push_back(site);
  }
  std::vector<at::Tensor> moments;
  for (const std::vector<int>& patch : patches) {
    const Features own{std::make_shared<const Sites>(gather(sites, patch)),
                       features.values.index_select(0, toIndexTensor(patch))};
    moments.push_back(own.moments(basis, queries));
  }
  return at::stack(moments).transpose(1, 2);
}

/// Along `axis`, from a value and those a step forward and then back in each direction, to the value and its slopes.
at::Tensor withSlopes(const at::Tensor& stencil, int axis) {
  const std::int64_t ways = stencil.size(axis) / 2;
  return at::cat(
      {stencil.narrow(axis, 0, 1), (stencil.narrow(axis, 1, ways) - stencil.narrow(axis, 1 + ways, ways)) / 2}, axis);
}

/// Summed over rows of slopes.
at::Tensor costOfSlopes(const at::Tensor& slopes) {
  constexpr double kKnee = 1.0 / 3;
  return 2 * kKnee * ((slopes.square().sum(-1) + kKnee * kKnee).sqrt() - kKnee).sum();
}

}  // namespace

at::Tensor slopeLoss(const Attempt& attempt, const HeldAttempt& held, const MomentBasis& basis, const PoseGap& width,
                     Random& random) {
  constexpr double kPatchWeight = 0.2;
  const Action& label = attempt.label;
  std::vector<Point> positions{label.position};
  const RotationGroup& group = *basis.group;
  std::vector<at::Tensor> turns{harmonicTurn(group, label.rotation, basis.degree)};
  for (const double way : {1.0, -1.0}) {
    for (const int axis : group.shiftAxes())
      positions.emplace_back(label.position + way * width.metres * Point::Unit(axis));
    for (const int axis : group.turnAxes()) {
      turns.push_back(harmonicTurn(group, rotationFromVector(way * width.radians * Point::Unit(axis)) * label.rotation,
                                   basis.degree));
    }
  }
  const at::Tensor scene = withSlopes(momentsOfPatches(attempt.scene.features, basis, positions, random), 1);
  const at::Tensor crop = momentsOfPatches(held.features, basis, {&held.centre, 1}, random).squeeze(1).transpose(0, 1);
  // The whole kernel comes first, then each patch's share of it.
  const at::Tensor kernels = at::cat({attempt.kernel.fine.unsqueeze(1), mixWithinDegrees(group, crop, held.mixing)}, 1);
  const at::Tensor turned =
      withSlopes(at::stack(turns), 0).matmul(kernels.flatten(1)).unflatten(2, {-1, basis.width()}).transpose(1, 2);

  // f(x, R) = ⟨B(x), D(R) A⟩, as [scene patch, shift, turn, kernel].
  const at::Tensor scores = scene.flatten(2)
                                .flatten(0, 1)
                                .mm(turned.flatten(2).flatten(0, 1).t())
                                .view({scene.size(0), scene.size(1), turned.size(0), -1});
  const at::Tensor slopes = at::cat({scores.select(2, 0).slice(1, 1), scores.select(1, 0).slice(1, 1)}, 1);
  const at::Tensor byKernel = slopes.sum(0).t();
  return costOfSlopes(byKernel[0]) +
         kPatchWeight * (costOfSlopes(byKernel.slice(0, 1)) + costOfSlopes(slopes.select(2, 0)));
}

}  // namespace fourtran
