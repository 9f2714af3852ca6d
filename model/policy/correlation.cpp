#include "model/policy/correlation.h"

#include <ATen/ops/cat.h>

#include "model/policy/tensors.h"

namespace fourtran {

at::Tensor mixWithinDegrees(const at::Tensor& coefficients, const at::Tensor& mixing) {
  std::vector<at::Tensor> degrees = splitDegrees(coefficients);
  const std::vector<at::Tensor> matrices = mixing.unbind();
  for (std::size_t l = 0; l < degrees.size(); ++l) degrees[l] = degrees[l].matmul(matrices[l]);
  return at::cat(degrees);
}

at::Tensor correlate(const at::Tensor& moments, const at::Tensor& kernel) {
  const std::vector<at::Tensor> momentsByDegree = splitDegrees(moments);
  std::vector<at::Tensor> blocks = splitDegrees(kernel);
  for (std::size_t l = 0; l < blocks.size(); ++l) {
    const at::Tensor scaled = blocks[l].t().div(std::sqrt(2 * l + 1));
    blocks[l] = momentsByDegree[l].matmul(scaled).transpose(0, 1).flatten(1);
  }
  return at::cat(blocks, 1);
}

CorrelationField::CorrelationField(Architecture architecture, Lattice voxels, Features features, SteerableKernel kernel,
                                   Pose gripperOffset)
    : architecture_(architecture),
      voxels_(std::move(voxels)),
      features_(std::move(features)),
      kernel_(std::move(kernel)),
      gripperOffset_(std::move(gripperOffset)) {}

Lattice CorrelationField::lattice(Level level) const {
  return level == Level::Coarse ? voxels_.withSpacing(2 * voxels_.spacing) : voxels_;
}

std::vector<int> CorrelationField::support(Level level) const {
  const Lattice cells = lattice(level);
  const double reach = architecture_.reach / cells.spacing;
  const auto firstWithin = [](double centre, double radius) {
    return std::max(0, static_cast<int>(std::ceil(centre - radius)));
  };
  std::vector<char> reached(cells.cellCount(), 0);
  for (const Point& site : features_.sites->points) {
    const Eigen::Array3d at = cells.coordinatesOf(site).array() - 0.5;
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
  return toRows(correlate(features_.moments(basis(level), positions), kernel_.of(level)));
}

}  // namespace fourtran
