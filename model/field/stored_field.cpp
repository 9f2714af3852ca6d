#include "model/field/stored_field.h"

namespace fourtran {

StoredField::StoredField(const RotationGroup& group, VoxelArray array, const Eigen::SparseMatrix<double>& toBasis)
    : OnVoxels(std::move(array)), group_(&group), degree_(group.degreeOf(toBasis.cols())) {
  const bool isIdentity = toBasis.rows() == toBasis.cols() && toBasis.nonZeros() == toBasis.cols() &&
                          (toBasis.diagonal().array() == 1).all();
  if (!isIdentity) toBasis_ = toBasis.cast<float>();
}

StoredField::StoredField(const RotationGroup& group, const Lattice& lattice, Rows<float> coefficients)
    : OnVoxels(VoxelArray::of(lattice, std::move(coefficients))),
      group_(&group),
      degree_(group.degreeOf(array().rows->width())) {}

Rows<float> StoredField::coefficients(Level /*level*/, Points positions) const {
  Rows<float> rows = array().blendedAt(positions);
  if (toBasis_.size() == 0) return rows;
  // By columns, each term of the sparse product is one vectorised pass over the positions.
  return Eigen::MatrixXf(Eigen::MatrixXf(rows) * toBasis_);
}

}  // namespace fourtran
