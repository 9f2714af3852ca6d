#include "model/policy/surroundings.h"

#include "model/policy/features.h"
#include "model/policy/tensors.h"

namespace fourtran {
namespace {

/// Each voxel's points divided by the density of points around it. At this radius the one shell integrates to about
/// one square voxel over a plane.
Eigen::VectorXf surfaceAreas(const Voxels& voxels, const std::shared_ptr<const Sites>& sites) {
  const double spacing = voxels.lattice.spacing;
  Rows<float> counts = Rows<float>::Zero(voxels.size(), kChannels);
  counts.col(0) = Eigen::VectorXf::Map(voxels.pointCounts.data(), voxels.size());
  Rows<float> density(voxels.size(), kChannels);
  applyMoments({3 * spacing, spacing, 1, 0}, *sites, voxels.centroids, counts.data(), density.data());
  return counts.col(0).cwiseQuotient(density.col(0));
}

}  // namespace

Surroundings Surroundings::only(std::span<const int> sites) const {
  const at::Tensor index = toIndexTensor(sites);
  return {group, gather(positions, sites), areas.index_select(0, index), inputs.index_select(0, index),
          moments.index_select(1, index)};
}

Voxels binned(const Observation& observation, const RotationGroup& group, double size) {
  return group.isPlanar() ? pixelise(observation, size)
                          : voxelise(observation, observation.lattice().withSpacing(size));
}

Surroundings describeSurroundings(const Voxels& voxels, const RotationGroup& group, bool worldFrame) {
  constexpr float kUsualHeightMetres = 0.02F;
  const int inputCount = Surroundings::inputCount(group);
  const auto sites = std::make_shared<const Sites>(voxels.centroids);
  const Eigen::VectorXf areas = surfaceAreas(voxels, sites);
  Rows<float> inputs = Rows<float>::Zero(voxels.size(), kChannels);
  for (int site = 0; site < voxels.size(); ++site) {
    inputs.row(site).head<4>() << 1, 2 * voxels.colors[site].transpose().array() - 1;
    // Bounded, so that something tall does not swamp its neighbours.
    if (group.isPlanar()) inputs(site, 4) = 4 * std::tanh((voxels.heights[site] / kUsualHeightMetres - 1) / 3);
  }
  const double spacing = voxels.lattice.spacing;
  const MomentBasis basis{Surroundings::kRadiusInVoxels * spacing, spacing, Surroundings::kShells,
                          Surroundings::kDegree, &group};
  const at::Tensor moments = Features{sites, toTensor(areas.asDiagonal() * inputs)}.moments(basis, voxels.centroids);
  // Harmonic 2 is the z part of degree 1, or in the plane the x part.
  if (worldFrame) moments[0].add_(moments[2], 2);
  return {&group, voxels.centroids, toTensor(areas), toTensor(inputs.leftCols(inputCount)),
          moments.unflatten(2, {Surroundings::kShells, kChannels}).narrow(3, 0, inputCount).flatten(2)};
}

}  // namespace fourtran
