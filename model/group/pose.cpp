#include "model/group/pose.h"

#include <cmath>

#include "model/base/error.h"

namespace fourtran {

Pose poseOf(const Point& position, const Rotation& rotation) {
  Pose pose = Pose::Identity();
  pose.linear() = rotation;
  pose.translation() = position;
  return pose;
}

Pose turnAbout(const Point& pivot, const Rotation& rotation) {
  return poseOf(pivot - rotation * pivot, rotation);
}

Rotation rotationFromVector(const Eigen::Vector3d& vector) {
  // Eigen normalises the zero vector to itself, which gives the identity.
  return Eigen::AngleAxisd(vector.norm(), vector.normalized()).toRotationMatrix();
}

Rotation turnX(double radians) {
  return rotationFromVector({radians, 0, 0});
}

Rotation turnY(double radians) {
  return rotationFromVector({0, radians, 0});
}

Rotation turnZ(double radians) {
  return rotationFromVector({0, 0, radians});
}

Rotation rotationFromRollPitchYaw(const Eigen::Vector3d& angles) {
  return turnZ(angles.z()) * turnY(angles.y()) * turnX(angles.x());
}

Eigen::Vector3d rollPitchYaw(const Rotation& rotation) {
  return rotation.canonicalEulerAngles(2, 1, 0).reverse();
}

double radiansBetween(const Rotation& a, const Rotation& b) {
  // The sine comes from the skew part, since the trace alone loses half its digits near zero and π.
  const Rotation turn = a.transpose() * b;
  return std::atan2((turn - turn.transpose()).norm() / std::numbers::sqrt2, turn.trace() - 1);
}

std::vector<Rotation> cubeRotations() {
  std::vector<Rotation> rotations;
  const auto signedAxis = [](int index) { return Point(Point::Unit(index % 3) * (index < 3 ? 1 : -1)); };
  for (int x = 0; x < 6; ++x) {
    for (int y = 0; y < 6; ++y) {
      if (x % 3 == y % 3) continue;
      Rotation rotation;
      rotation << signedAxis(x), signedAxis(y), signedAxis(x).cross(signedAxis(y));
      rotations.push_back(rotation);
    }
  }
  return rotations;
}

Pose poseFromMatrix(const Eigen::Matrix4d& matrix) {
  // Wide enough for a matrix that was printed with three decimals.
  constexpr double kRounding = 3e-3;
  const Rotation rotation = matrix.topLeftCorner<3, 3>();
  if (!matrix.allFinite()) throw InputError("the pose holds NaN or infinity");
  if ((matrix.row(3) - Eigen::RowVector4d::UnitW()).norm() > kRounding) {
    throw InputError("the pose's last row is not 0 0 0 1; it may be transposed");
  }
  const double distortion = (rotation.transpose() * rotation - Rotation::Identity()).cwiseAbs().maxCoeff();
  if (distortion > kRounding) {
    throw InputError("the pose scales or shears; its upper left 3 x 3 must be a rotation, to three decimals");
  }
  if (rotation.determinant() < 0) throw InputError("the pose mirrors; its upper left 3 x 3 must be a rotation");
  // An exact rotation is kept bit for bit, so that a saved scene reopens as it was.
  const Rotation exact = distortion < 1e-12 ? rotation : Eigen::Quaterniond(rotation).normalized().toRotationMatrix();
  return poseOf(matrix.topRightCorner<3, 1>(), exact);
}

PoseGap gapBetween(const Pose& a, const Pose& b) {
  return {(a.translation() - b.translation()).norm(), radiansBetween(a.linear(), b.linear())};
}

}  // namespace fourtran
