#pragma once

#include "model/train/example.h"

namespace fourtran {

/// Another shape for an example's object, such that the same motion still brings it to its target. In space it is
/// stretched about where the two meet. In the plane both are bent alike, so that a hole still fits its piece.
class Reshaping {
 public:
  /// Changes nothing.
  Reshaping() = default;
  Reshaping(const Example& example, const RotationGroup& group, Random& random);

  Point object(const Point& point) const { return stretch_ * point + bendAt(point); }
  Point target(const Point& point) const { return point + motion_.linear() * bendAt(motion_.inverse() * point); }

 private:
  struct Wave {
    Eigen::Vector3d number;
    Eigen::Vector3d amplitude;
    double phase;
  };

  Eigen::Vector3d bendAt(const Point& point) const;

  Eigen::Affine3d stretch_ = Eigen::Affine3d::Identity();
  Pose motion_ = Pose::Identity();
  std::vector<Wave> waves_;
};

}  // namespace fourtran
