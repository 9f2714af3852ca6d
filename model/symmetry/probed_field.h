#pragma once

#include "model/policy/decision.h"

namespace fourtran {

/// What a symmetry says of a field: f'(positions · x, left · R · right) = f(x, R).
struct FieldLaw {
  Pose positions = Pose::Identity();
  Rotation left = Rotation::Identity();
  Rotation right = Rotation::Identity();
};

/// How far a field is from what a law makes of the reference. Errors are norms, relative to the reference's.
struct FieldDifference {
  struct Probe {
    /// In the moved field.
    Point position;
    /// Relative to a typical voxel around the modes.
    double error = 0;
    /// In cells from the nearest face of either grid.
    int depth = 0;
  };

  /// On the fine level. NaN if the modes have left the grid.
  double aroundModes = NAN;
  /// Over every probe, on the worse level, and the parts of that which lie in the grids' interior and border.
  double everywhere = NAN;
  double interior = NAN;
  double border = NAN;
  /// Each relative to that degree's own norm. Empty for a field without coefficients.
  std::vector<double> byDegree;
  std::vector<Probe> probes;
  /// Of the moved field's voxels.
  double spacing = 0;
  /// Whether voxels went to voxels and bins to bins, so that nothing was interpolated.
  bool onLattice = false;
};

/// A reference field's values at a few hundred of its voxels, with which moved fields are compared.
class ProbedField {
 public:
  enum class Extent : std::uint8_t { AroundModes, Everywhere };

  /// Probes within two voxels of `modes`, and through the rest of the field. It may wait for another process.
  ProbedField(const Choice& choice, std::span<const Action> modes);
  /// Probes these voxels' centres, all of which count as around the modes.
  ProbedField(std::shared_ptr<const ActionField> field, std::vector<Point> centres);

  /// The usual score, far from any peak.
  double background() const { return background_; }
  /// Whether the probes differ from the background by no more than rounding, so that any law would hold.
  bool isFlat() const;

  /// The same of how its scores vary with the rotation.
  bool ignoresRotation() const;

  /// The law under which every gripper pose moves by `motion`.
  FieldLaw lawFor(const ActionField& moved, const Pose& motion) const;
  /// Probes that leave the moved field's grid are left out. It may wait for another process.
  FieldDifference differenceFrom(const ActionField& moved, const FieldLaw& law, Extent extent) const;

 private:
  void read();
  /// One row for each position: coefficients, or the scores of `bins`.
  Rows<double> rowsOf(const ActionField& field, Level level, Points positions, Rotations bins) const;
  Rows<double> expected(Level level, std::span<const int> probes, const FieldLaw& law) const;

  std::shared_ptr<const ActionField> field_;
  std::vector<Point> probes_;
  /// The first this many.
  int aroundModes_ = 0;
  Rotation bestRotation_ = Rotation::Identity();
  /// A sample of them, if the field has no coefficients.
  std::vector<Rotation> bins_;
  double background_ = 0;
  /// By level, less the background. The coarse one is empty unless it differs.
  std::array<Rows<double>, 2> rows_;
};

}  // namespace fourtran
