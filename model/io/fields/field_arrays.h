#pragma once

#include "model/field/voxel_field.h"
#include "model/io/fields/conventions.h"
#include "model/io/fields/placement.h"

namespace fourtran {

enum class FieldForm : std::uint8_t { Coefficients, RotationLogits, EulerHeads, Poses };

/// Named arrays, understood as one field. Files, exported models and live Python all give theirs in this way.
/// Everything here throws InputError, which is an Ambiguity where the user could settle it.
class FieldArrays {
 public:
  /// Reads no more than shapes and small entries. `workspace` places a field that does not say where it is,
  /// and a planar one lies on `relief`.
  FieldArrays(NamedArrays arrays, Reading reading, Lattice workspace, std::shared_ptr<const Relief> relief = {});

  FieldForm form() const { return form_; }
  const NamedArrays& arrays() const { return arrays_; }
  const StoredArray& values() const { return values_; }
  const RotationGroup& group() const { return planar_ ? RotationGroup::so2() : RotationGroup::so3(); }
  int batchSize() const { return values_.rank() == (planar_ ? 4 : 5) ? static_cast<int>(values_.shape[0]) : 1; }
  /// Numbers at each voxel, and voxels along the array's axes. A planar field has a third of length 1.
  int width() const { return width_; }
  Cell shape() const { return shape_; }

  /// Of coefficients.
  int degree() const { return group().degreeOf(width_); }
  Convention convention() const;

  Placement placement() const;

  std::shared_ptr<const ActionField> load(int batchEntry, const std::stop_token& stop) const;

  /// Its numbers, as they are stored. Bare poses have none.
  std::shared_ptr<const VoxelRows> rows(int batchEntry, const std::stop_token& stop) const;
  /// The same field, on rows that are kept elsewhere.
  std::shared_ptr<const ActionField> over(std::shared_ptr<const VoxelRows> rows) const;

  /// A stored row times the transpose of this gives f at each of `rotations`, before the score scale.
  Rows<float> samplingTable(Rotations rotations) const;

  /// f at one voxel, given by its array indices. Coefficients are summed in double precision.
  Eigen::VectorXd sample(int batchEntry, const Cell& index, Rotations rotations) const;

 private:
  void findAxes();
  void findPlanarAxes();
  void askWhichEnd(const Shape& shape) const;
  double scoreScale() const;
  Eigen::SparseMatrix<double> toBasis() const;
  /// As [width, I, J, K].
  Array loadValues(int batchEntry, const std::stop_token& stop) const;
  std::shared_ptr<const ActionField> loadPoses() const;
  Rows<float> eulerHeads() const;

  NamedArrays arrays_;
  Reading reading_;
  Lattice workspace_;
  std::shared_ptr<const Relief> relief_;
  StoredArray values_;
  FieldForm form_ = FieldForm::Coefficients;
  bool planar_ = false;
  bool widthLast_ = false;
  int width_ = 1;
  Cell shape_ = Cell::Ones();
};

}  // namespace fourtran
