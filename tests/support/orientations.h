#pragma once

#include "model/field/stored_field.h"
#include "model/group/wigner.h"

namespace fourtran {

/// Scores of degree 6 with peaks of a known place and width, and a plain quadrature to judge others by.

/// Its top is `height`, at `centre`.
inline Eigen::VectorXf bumpAt(const Rotation& centre, double height, int degree = 6) {
  Eigen::VectorXf coefficients = Eigen::VectorXf::Zero(wignerCount(6));
  coefficients.head(wignerCount(degree)) =
      RotationGroup::so3().basis({&centre, 1}, degree).row(0) * static_cast<float>(height / wignerCount(degree));
  return coefficients;
}

/// A round peak with this standard deviation, in degrees. A wide one is of degree 2, so that it still stands high.
inline Eigen::VectorXf peakAt(const Rotation& centre, double width) {
  // The mean of l(l+1) / 3 over the coefficients.
  const double curvature = width < 4.5 ? 9.6 : 1.6;
  return bumpAt(centre, 1 / (curvature * radians(width) * radians(width)), width < 4.5 ? 6 : 2);
}

/// Every twist of `centre` about its z axis is as likely as any other.
inline Eigen::VectorXf ringAt(const Rotation& centre, double width) {
  Eigen::VectorXf sum = Eigen::VectorXf::Zero(wignerCount(6));
  for (int twist = 0; twist < 16; ++twist)
    sum += bumpAt(centre * turnZ(twist * kPi / 8), 1 / (20.7 * radians(width) * radians(width)));
  return sum;
}

/// About 70% at `centre`, and 30% half a turn about its x axis away.
inline Eigen::VectorXf pairAt(const Rotation& centre, double width) {
  // A bump of degree 1 is -1/5 of its height at half a turn.
  return peakAt(centre, width) + peakAt(centre * turnX(kPi), width) + bumpAt(centre, std::log(7.0 / 3) / 1.2, 1);
}

inline StoredField voxelOf(const Eigen::VectorXf& coefficients) {
  return {RotationGroup::so3(), Lattice{.spacing = 0.02}, coefficients.transpose()};
}

struct PlainSums {
  double logTotal = 0;
  double entropy = 0;
  /// Of the orientations that are nearest to each centre.
  std::vector<double> masses;
};

/// The midpoint rule over Euler angles 1.25° apart, with their sine for a weight: 12 million rotations.
inline PlainSums plainSums(const Eigen::VectorXf& coefficients, const std::vector<Rotation>& centres) {
  constexpr int kSteps = 288;
  constexpr double kStep = 2 * kPi / kSteps;
  // Turned, so that no planted peak is at a pole.
  const Rotation frame = rotationFromVector({0.9, 0.7, 0.3});
  const RotationGroup& group = RotationGroup::so3();
  Eigen::MatrixXf twisted(coefficients.size(), kSteps);
  for (int twist = 0; twist < kSteps; ++twist) {
    twisted.col(twist) =
        group.translated(coefficients.cast<double>(), Rotation::Identity(), turnZ(-twist * kStep)).cast<float>();
  }
  PlainSums sums{.masses = std::vector(centres.size(), 0.0)};
  double top = -1e300;
  double total = 0;
  double scoreSum = 0;
  for (int ring = 0; ring < kSteps / 2; ++ring) {
    std::vector<Rotation> tilts(kSteps);
    for (int azimuth = 0; azimuth < kSteps; ++azimuth)
      tilts[azimuth] = frame * turnZ(azimuth * kStep) * turnY((ring + 0.5) * kStep);
    const Eigen::MatrixXf scores = group.basis(tilts, group.degreeOf(coefficients.size())) * twisted;
    const double shrink = std::exp(top - std::max<double>(top, scores.maxCoeff()));
    top = std::max<double>(top, scores.maxCoeff());
    total *= shrink, scoreSum *= shrink;
    for (double& mass : sums.masses) mass *= shrink;
    const double weight = std::sin((ring + 0.5) * kStep) * kStep * kStep * kStep / (8 * kPi * kPi);
    for (int entry = 0; entry < scores.size(); ++entry) {
      if (scores(entry) < top - 24) continue;
      const double mass = weight * std::exp(scores(entry) - top);
      total += mass, scoreSum += mass * scores(entry);
      if (centres.size() < 2) continue;
      const Rotation rotation = tilts[entry % kSteps] * turnZ(std::floor(1.0 * entry / kSteps) * kStep);
      const auto nearest = std::ranges::min_element(
          centres, {}, [&](const Rotation& centre) { return (centre - rotation).squaredNorm(); });
      sums.masses[nearest - centres.begin()] += mass;
    }
  }
  if (centres.size() == 1) sums.masses[0] = total;
  for (double& mass : sums.masses) mass /= total;
  sums.logTotal = top + std::log(total);
  sums.entropy = sums.logTotal - scoreSum / total;
  return sums;
}

}  // namespace fourtran
