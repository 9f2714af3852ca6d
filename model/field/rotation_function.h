#pragma once

#include "model/field/action_field.h"
#include "model/field/rotation_distribution.h"
#include "model/group/harmonics.h"

namespace fourtran {

/// A field's scores at one position, over the gripper's orientations. Once made, it needs nothing more from another
/// process. A function on bins must not outlive its field.
class RotationFunction {
 public:
  enum class State : std::uint8_t { Finite, RuledOut, NotFinite };

  /// One for each position, without the degrees above `bandLimit`. It may wait, and throw InputError.
  static std::vector<RotationFunction> at(const ActionField& field, Level level, Points positions,
                                          int bandLimit = kMaxPlanarDegree);
  static RotationFunction at(const ActionField& field, Level level, const Point& position,
                             int bandLimit = kMaxPlanarDegree);

  /// What follows needs it to be finite.
  State state() const { return state_; }
  const RotationGroup& group() const { return *group_; }
  /// Null if it is continuous.
  const RotationGrid* bins() const { return bins_; }
  /// Over the field's own R, in the group's basis. Empty for bins.
  const Eigen::VectorXf& coefficients() const { return coefficients_; }
  int degree() const { return group_->degreeOf(coefficients_.size()); }

  /// On bins, each orientation scores as the nearest does.
  Eigen::VectorXf scores(Rotations grippers) const;
  /// The local maximum that a climb from `gripper` reaches. A bin stays where it is.
  Rotation peakNear(const Rotation& gripper) const;

  /// The largest size of its Laplacian, in nats per square radian. Its round peaks are √(3 / curvature) wide or more.
  double curvature() const { return curvature_; }
  /// The lowest of 1, 1.5, 2, 3, 5, 7, 10 and so on at which its peaks are 9° wide, or else the highest at which it
  /// fills no more than 3% of SO(3). Bins stay at 1.
  double legibleTemperature() const;

  /// Whether the grid of side 8 resolves it.
  bool fitsGrid(double temperature) const;
  /// On the equal-volume grid, of a side from `side` to `finest`, if that resolves it; else as `converged`, which is
  /// far slower. The grid's twists are about the gripper's `axis`.
  RotationDistribution sampled(double temperature, int side, int axis = 2, int finest = 8) const;
  /// On samples that are as close as its peaks need.
  RotationDistribution converged(double temperature = 1) const;

 private:
  RotationFunction(const ActionField& field, Eigen::VectorXf values);

  bool turnsFreely() const { return bins_ == nullptr && !group_->isPlanar(); }

  const RotationGroup* group_;
  const RotationGrid* bins_;
  Rotation toGripper_;
  Eigen::VectorXf coefficients_;
  Eigen::VectorXf binScores_;
  State state_ = State::Finite;
  double curvature_ = 0;
};

/// The rotation that takes z to `axis` (0 to 2), and the other two axes along in cyclic order.
Rotation axisFrame(int axis);

}  // namespace fourtran
