#pragma once

#include <Eigen/SparseCore>

#include "model/field/fourier_field.h"
#include "model/field/voxel_field.h"

namespace fourtran {

/// Coefficients that are held for every voxel, in whatever convention they came in.
class StoredField final : public OnVoxels<FourierField> {
 public:
  /// A row of the array times `toBasis` is in the group's own basis.
  StoredField(const RotationGroup& group, VoxelArray array, const Eigen::SparseMatrix<double>& toBasis);

  /// One row of `coefficients` for each cell. Throws InputError if their shape fits no band limit or not the lattice.
  StoredField(const RotationGroup& group, const Lattice& lattice, Rows<float> coefficients);

  const RotationGroup& group() const override { return *group_; }
  bool continuous() const override { return true; }
  int degree(Level /*level*/) const override { return degree_; }
  int heatSide() const override { return degree_ <= 4 ? 2 : degree_ <= 24 ? 4 : 8; }
  Rows<float> coefficients(Level level, Points positions) const override;

 private:
  const RotationGroup* group_;
  /// Empty if the rows are in the group's basis already.
  Eigen::SparseMatrix<float> toBasis_;
  int degree_;
};

}  // namespace fourtran
