#pragma once

#include "model/base/arrays.h"

namespace fourtran {

/// An icosahedron whose triangles are split in four, again and again.
struct GeodesicSphere {
  static constexpr int kSplits = 4;

  /// Unit vectors. Each split only adds to those before it.
  Eigen::Matrix3Xf vertices;
  /// After no split, one, and so on; anticlockwise from outside. The four that a triangle splits into follow each
  /// other, and the first joins the middles of its sides.
  std::vector<std::vector<Eigen::Vector3i>> triangles;

  static const GeodesicSphere& shared();
  static constexpr int vertexCount(int splits) { return 10 * (1 << 2 * splits) + 2; }
};

}  // namespace fourtran
