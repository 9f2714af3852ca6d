#include "model/policy/correlation.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/stack.h>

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
      gripperOffset_(std::move(gripperOffset)),
      landing_(std::move(landing)) {}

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
  const Lattice own = lattice(level);
  // Runs are filled along the fastest axis. For pixels that is y, so the axes are renamed, which keeps the indices.
  const std::array order = own.isFlat() ? std::array{2, 0, 1} : std::array{0, 1, 2};
  const Lattice cells{own.centre(order), own.size(order), own.spacing};
  const double reach = architecture_.reach / cells.spacing;
  const auto firstWithin = [](double centre, double radius) {
    return std::max(0, static_cast<int>(std::ceil(centre - radius)));
  };
  std::vector<char> reached(cells.cellCount(), 0);
  for (const Point& site : features_.sites->points) {
    const Eigen::Array3d at = cells.coordinatesOf(site(order)).array() - 0.5;
    for (int x = firstWithin(at.x(), reach); x < cells.size.x() && x <= at.x() + reach; ++x) {
      for (int y = firstWithin(at.y(), reach); y < cells.size.y() && y <= at.y() + reach; ++y) {
        const double halfChordSquared = reach * reach - (Eigen::Array2d(x, y) - at.head<2>()).square().sum();
        if (halfChordSquared < 0) continue;
        const double halfChord = std::sqrt(halfChordSquared);
        const int first = firstWithin(at.z(), halfChord);
        const int end = std::min(cells.size.z(), static_cast<int>(at.z() + halfChord + 1));
        if (first < end) std::fill_n(&reached[cells.indexOf({x, y, first})], end - first, 1);
      }
    }
  }
  std::vector<int> indices;
  for (int index = 0; index < countOf(reached); ++index) {
    if (reached[index] != 0) indices.push_back(index);
  }
  return indices;
}

Rows<float> CorrelationField::coefficients(Level level, Points positions) const {
  std::vector<Point> queries(positions.begin(), positions.end());
  if (group().isPlanar()) {
    for (Point& query : queries) query.z() = voxels_.centre.z();
  }
  return toRows(correlate(group(), features_.moments(basis(level), queries), kernel_.of(level)));
}

}  // namespace fourtran
