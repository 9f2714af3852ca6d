#pragma once

#include "model/symmetry/probed_field.h"

namespace fourtran {

/// From an action to the one that symmetry predicts.
struct ActionGap {
  PoseGap raw;
  /// The same, unless it jumped: then it is to the nearest action that the reference scores as high as its best.
  PoseGap fair;
  bool jumped = false;
};

/// What a comparison can show. The last three set it aside, since more than a symmetry has changed the input.
enum class Footing : std::uint8_t { Lattice, Resampled, LeftGrid, Context, Cameras };

/// One run of a policy on a moved input, against the reference.
struct Outcome {
  /// Of what the reference picks, and of what it places that on.
  Pose g1 = Pose::Identity();
  Pose g2 = Pose::Identity();
  /// Of the gripper at the pick, against g1 T.
  ActionGap pick;
  /// Of the object's motion, against g2 a g1⁻¹, at the point that the reference grasps.
  std::optional<ActionGap> motion;
  /// By phase. The place field is the one that follows the pick g1 T.
  std::array<std::optional<FieldDifference>, 2> fields;

  bool onLattice = false;
  /// The input's own, as `Part::resamplingError` gives it.
  double resampling = 0;
  /// Of the picked part or the target, whichever has more of itself inside just one of the two grids.
  double shareLost = 0;
  /// From either of them to the nearest part that moved otherwise, if that is near enough to be seen.
  std::optional<double> contextMetres;
  bool viewChanged = false;
  /// Why the policy did not act; empty if it did.
  std::string problem;

  Footing footing() const;
  bool counts() const { return footing() <= Footing::Resampled; }
  /// These take the worse of the pick and the place, and are NaN where there is no field to compare.
  double fieldError(double FieldDifference::* measure = &FieldDifference::aroundModes) const;
  PoseGap gap(PoseGap ActionGap::* measure = &ActionGap::fair) const;
  bool jumped() const { return pick.jumped || (motion && motion->jumped); }
};

const char* nameOf(Footing footing);

}  // namespace fourtran
