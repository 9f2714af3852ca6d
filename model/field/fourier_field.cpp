#include "model/field/fourier_field.h"

#include "model/base/error.h"
#include "model/base/parallel.h"
#include "model/field/grid_synthesis.h"

namespace fourtran {

Rows<float> FourierField::scores(Level level, Points positions, Rotations rotations) const {
  return coefficients(level, positions) * group().basis(rotations, degree(level)).transpose();
}

const RotationGrid& FourierField::grid(int side) const {
  return GridSynthesis::shared(group(), side, degree(Level::Coarse)).grid();
}

Eigen::VectorXf FourierField::scoresOnGrid(Level level, const Point& position, int side, const Rotation& right) const {
  const Eigen::VectorXd here = coefficients(level, {&position, 1}).row(0).cast<double>();
  const Eigen::VectorXf turned = group().translated(here, Rotation::Identity(), right.transpose()).cast<float>();
  return GridSynthesis::shared(group(), side, degree(level)).values(turned);
}

std::vector<RotationSummary> FourierField::summarise(Level level, Points positions, int side) const {
  // Small enough that a chunk's moments and coefficients stay in the cache.
  constexpr int kChunk = 96;
  const GridSynthesis& synthesis = GridSynthesis::shared(group(), side, degree(level));
  std::vector<RotationSummary> summaries(positions.size());
  parallelChunks(countOf(positions), kChunk, [&](int begin, int end) {
    synthesis.summarise(coefficients(level, positions.subspan(begin, end - begin)), &summaries[begin]);
  });
  return summaries;
}

StoredField::StoredField(const RotationGroup& group, Lattice lattice, Rows<float> coefficients)
    : group_(&group),
      lattice_(std::move(lattice)),
      coefficients_(std::move(coefficients)),
      degree_(group.degreeOf(coefficients_.cols())) {
  if (coefficients_.rows() != lattice_.cellCount()) {
    throw InputError("the field does not have one entry for each voxel");
  }
}

Rows<float> StoredField::coefficients(Level /*level*/, Points positions) const {
  Rows<float> blended = Rows<float>::Zero(countOf(positions), coefficients_.cols());
  for (int row = 0; row < blended.rows(); ++row) {
    const Eigen::Array3d at =
        (lattice_.coordinatesOf(positions[row]).array() - 0.5).max(0.0).min(lattice_.size.cast<double>().array() - 1);
    const Cell low = at.cast<int>();
    for (int corner = 0; corner < 8; ++corner) {
      const Cell cell = low + Cell(corner & 1, corner >> 1 & 1, corner >> 2);
      const double weight = (1 - (at - cell.cast<double>().array()).abs()).prod();
      if (weight > 1e-9) blended.row(row) += static_cast<float>(weight) * coefficients_.row(lattice_.indexOf(cell));
    }
  }
  return blended;
}

}  // namespace fourtran
