#pragma once

#include <cmath>

#include "model/group/rotation_group.h"

namespace fourtran {

/// Features at each site.
constexpr int kChannels = 8;

/// The functions shell_n(ρ) S_lm(y / ρ) of an offset y, where ρ² = |y|² + softening² and S is a solid harmonic.
/// Shells are quadratic B-splines in ρ that reach zero at `radius`. With the softening, every function is smooth,
/// and those with l > 0 vanish at y = 0.
struct MomentBasis {
  double radius = 0;
  double softening = 0;
  int shells = 0;
  int degree = 0;
  /// In the plane the harmonics are circular, and sites and queries must all have one z.
  const RotationGroup* group = &RotationGroup::so3();

  int harmonics() const { return group->harmonicCount(degree); }
  /// Columns of the moments: shell n of channel k is at n · kChannels + k.
  int width() const { return shells * kChannels; }
  /// Knots are this far apart in ρ, starting from the softening. Shell n spans knots n - 2 to n + 1.
  double knotSpacing() const { return (std::hypot(radius, softening) - softening) / shells; }
};

/// The places that carry features, laid out for finding those near a point. It is fastest when neighbours in the list
/// are near each other in space.
struct Sites {
  static constexpr int kBlock = 16;

  explicit Sites(std::vector<Point> positions = {});

  std::vector<Point> points;
  /// Single precision is relative to this, so a scene far from the world's origin loses no digits.
  Point origin = Point::Zero();
  /// Rows x, y and z, padded to whole blocks with far-off points.
  Rows<float> coordinates;
  /// The lower corner's rows, then the upper corner's, of the box around each block. Padded likewise.
  Rows<float> blockBounds;
};

/// The moment operator: B[lm][query][n, k] = Σ_j features[j][k] · shell_n · S_lm, at the offset of site j from the
/// query.
void applyMoments(const MomentBasis& basis, const Sites& sites, Points queries, const float* features, float* moments);

/// Its transpose, which is its backward pass. Adds to `features`.
void applyMomentsTransposed(const MomentBasis& basis, const Sites& sites, Points queries, const float* moments,
                            float* features);

}  // namespace fourtran
