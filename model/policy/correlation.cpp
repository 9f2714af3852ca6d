#include "model/policy/correlation.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/stack.h>

#include "model/policy/reach.h"
#include "model/policy/tensors.h"

namespace fourtran {

namespace {

/// All degrees in one product, since each has only two rows.
at::Tensor correlateOnCircle(const at::Tensor& moments, const at::Tensor& kernel) {
  const std::int64_t waves = kernel.size(0) - 1;
  const std::vector<at::Tensor> parts = kernel.narrow(0, 1, waves).unflatten(0, {waves / 2, 2}).unbind(1);
  const at::Tensor& sine = parts[0];
  const at::Tensor& cosine = parts[1];
  // As [degree, the moments' row, width, coefficient].
  const at::Tensor factors = at::stack({at::stack({cosine, sine}, 2), at::stack({-sine, cosine}, 2)}, 1);
  const at::Tensor products = moments.narrow(0, 1, waves).bmm(factors.flatten(0, 1).div(std::numbers::sqrt2));
  return at::cat(
      {moments[0].mv(kernel[0]).unsqueeze(1), products.unflatten(0, {waves / 2, 2}).sum(1).transpose(0, 1).flatten(1)},
      1);
}

}  // namespace

at::Tensor mixWithinDegrees(const RotationGroup& group, const at::Tensor& coefficients, const at::Tensor& mixing) {
  std::vector<at::Tensor> degrees = splitDegrees(group, coefficients);
  const std::vector<at::Tensor> matrices = mixing.unbind();
  for (std::size_t l = 0; l < degrees.size(); ++l) degrees[l] = degrees[l].matmul(matrices[l]);
  return at::cat(degrees);
}

at::Tensor correlate(const RotationGroup& group, const at::Tensor& moments, const at::Tensor& kernel) {
  if (group.isPlanar()) return correlateOnCircle(moments, kernel);
  const std::vector<at::Tensor> momentsByDegree = splitDegrees(group, moments);
  std::vector<at::Tensor> blocks = splitDegrees(group, kernel);
  for (std::size_t l = 0; l < blocks.size(); ++l) {
    const at::Tensor scaled = blocks[l].t().div(std::sqrt(2 * l + 1));
    blocks[l] = momentsByDegree[l].matmul(scaled).transpose(0, 1).flatten(1);
  }
  return at::cat(blocks, 1);
}

CorrelationField::CorrelationField(Architecture architecture, Lattice voxels, Features features, SteerableKernel kernel,
                                   Pose gripperOffset, std::optional<Landing> landing)
    : architecture_(architecture),
      voxels_(std::move(voxels)),
      features_(std::move(features)),
      kernel_(std::move(kernel)),
      fused_{fusedAt(Level::Coarse), fusedAt(Level::Fine)},
      gripperOffset_(std::move(gripperOffset)),
      landing_(std::move(landing)) {}

FusedCorrelation CorrelationField::fusedAt(Level level) const {
  return {basis(level), features_.sites, toRows(features_.values), toRows(kernel_.of(level))};
}

Lattice CorrelationField::lattice(Level level) const {
  return level == Level::Coarse ? voxels_.withSpacing(2 * voxels_.spacing) : voxels_;
}

double CorrelationField::heightAt(const Point& position) const {
  return landing_ ? landing_->relief.heightNear(position) : 0;
}

double CorrelationField::restingHeight(const Action& action) const {
  if (!landing_ || landing_->footprint.empty()) return heightAt(action.position);
  return landing_->relief.heightUnder(landing_->footprint, action.pose());
}

std::vector<int> CorrelationField::support(Level level) const {
  return cellsWithin(lattice(level), features_.sites->points, architecture_.reach);
}

std::unique_ptr<const ActionField> CorrelationField::draft() const {
  if (group().isPlanar()) return nullptr;
  return std::make_unique<CorrelationField>(architecture_, voxels_, features_.mergedWithin(lattice(Level::Coarse)),
                                            kernel_);
}

Rows<float> CorrelationField::coefficients(Level level, Points positions) const {
  const Lattice cells = lattice(level);
  std::vector<Point> queries(positions.begin(), positions.end());
  std::vector<int> bricks;
  bricks.reserve(queries.size());
  for (Point& query : queries) {
    if (group().isPlanar()) query.z() = voxels_.centre.z();
    bricks.push_back(brickAt(cells, query));
  }
  return fused_.at(static_cast<int>(level)).coefficients(queries, bricks);
}

}  // namespace fourtran
