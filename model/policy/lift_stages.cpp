#include "model/policy/lift_stages.h"

#include "model/policy/sampled_lift.h"
#include "model/policy/tensors.h"

namespace fourtran {

Stage liftedCopiesOf(const Stage& crop, const Point& centre, const RotationGroup& group) {
  constexpr int kCopies = 8;
  double radius = crop.lattice.spacing;
  for (const Point& position : crop.positions) radius = std::max(radius, (position - centre).norm());
  const Point middle = centre + group.shiftPart(radius * Point::UnitZ());
  const Cell size = (Eigen::Array3d(8, 8, 3) * radius / crop.lattice.spacing).ceil().cast<int>();
  Stage copies{.lattice = {middle, size, crop.lattice.spacing}, .values = crop.values.replicate(kCopies, 1)};
  if (group.isPlanar()) copies.lattice = copies.lattice.flatAt(centre.z());
  const std::vector<Rotation> turns =
      group.isPlanar() ? RotationGrid::planar(3 * kCopies).rotations() : cubeRotations();
  for (std::size_t copy = 0; copy < kCopies; ++copy) {
    const Point seat = middle + turnZ(2 * kPi * static_cast<double>(copy) / kCopies) * Point(2.7 * radius, 0, 0);
    for (const Point& position : crop.positions)
      copies.positions.emplace_back(seat + turns[3 * copy] * (position - centre));
  }
  return copies;
}

Stage sampledKernel(const at::Tensor& kernel, const MomentBasis& basis, const Point& centre, double spacing) {
  Lattice lattice{centre, Cell::Constant(2 * static_cast<int>(basis.radius / spacing) + 1), spacing};
  if (basis.group->isPlanar()) lattice = lattice.flatAt(centre.z());
  // As [harmonic · shell, channel].
  const Rows<float> weights = toRows(kernel.reshape({-1, kChannels}));
  Stage stage{.lattice = lattice,
              .values = Rows<float>::Zero(lattice.cellCount(), kChannels),
              .blockDegrees = std::vector(kChannels, 0)};
  for (int cell = 0; cell < lattice.cellCount(); ++cell) {
    const Point offset = stage.positions.emplace_back(lattice.centreOf(lattice.cellOf(cell))) - centre;
    if (offset.norm() >= basis.radius) continue;
    const Eigen::VectorXf functions = momentBasisAt(basis, offset).reshaped<Eigen::RowMajor>().cast<float>();
    stage.values.row(cell) = functions.transpose() * weights;
  }
  return stage;
}

}  // namespace fourtran
