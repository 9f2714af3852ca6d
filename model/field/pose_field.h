#pragma once

#include "model/field/heat.h"

namespace fourtran {

/// Bare gripper poses, each with a logit. All the probability lies on them.
class PoseField final : public ActionField {
 public:
  /// There is at least one. The lattice, which only gathers their heat, is `workspace` grown to hold them all.
  PoseField(std::vector<Action> poses, const Lattice& workspace);

  const RotationGroup& group() const override { return RotationGroup::so3(); }
  Lattice lattice(Level /*level*/) const override { return lattice_; }
  bool continuous() const override { return false; }
  std::string description() const override;
  const RotationGrid& grid(int /*side*/) const override { return rotations_; }
  Rows<float> scores(Level level, Points positions, Rotations rotations) const override;
  Eigen::VectorXf scoresOnGrid(Level level, const Point& position, int side) const override;
  std::optional<Heat> ownHeat() const override;

 private:
  std::vector<Action> poses_;
  Lattice lattice_;
  RotationGrid rotations_;
};

}  // namespace fourtran
