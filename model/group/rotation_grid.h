#pragma once

#include "model/base/arrays.h"

namespace fourtran {

/// The rotations `tilt · Rz(2π t / twists)`, twist running fastest. The product form lets sums over it separate.
class RotationGrid {
 public:
  /// With one twist, this is any weighted set of rotations.
  RotationGrid(std::vector<Rotation> tilts, std::vector<double> tiltWeights, int twists);

  /// Equal volumes: HEALPix's 12 side² directions, with 6 side twists about each. Sides 2, 4 and 8 give 576, 4,608 and
  /// 36,864 rotations, about 60° / side apart.
  static RotationGrid equalVolume(int side);
  /// Gauss-Legendre weights, which integrate every Wigner-D entry up to `degree` exactly.
  static RotationGrid exactTo(int degree);
  /// A policy's own rotations, with equal weights.
  static RotationGrid ofBins(std::vector<Rotation> bins);

  /// Equal steps about z.
  static RotationGrid planar(int twists);

  int size() const { return countOf(rotations()); }
  int twists() const { return twists_; }
  const std::vector<Rotation>& tilts() const { return tilts_; }
  const std::vector<Rotation>& rotations() const { return twists_ == 1 ? tilts_ : rotations_; }
  /// A rotation's share of the Haar measure. The shares sum to 1.
  double weight(int index) const { return tiltWeights_[index / twists_] / twists_; }

 private:
  std::vector<Rotation> tilts_;
  std::vector<double> tiltWeights_;
  int twists_;
  std::vector<Rotation> rotations_;
};

}  // namespace fourtran
