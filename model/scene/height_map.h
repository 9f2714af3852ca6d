#pragma once

#include "model/scene/voxels.h"

namespace fourtran {

/// The side of a height map's pixel.
constexpr double kPixelMetres = 0.003125;

/// The points that no higher one within 0.9 `pixelSize` hides. No grid decides it, so it commutes with any planar
/// motion.
Cloud seenFromAbove(const Cloud& cloud, double pixelSize);

/// What heights are measured from: the support plane or, with none, the level of the lowest point.
SupportPlane tableOf(const Observation& observation);

/// The occupied pixels of a top-down colour and height map of the workspace. Their lattice is flat, and lies on the
/// table.
Voxels pixelise(const Observation& observation, double pixelSize);

/// The height at every pixel of such a map.
class Relief {
 public:
  /// Without the pixels whose centroids are `lifted`.
  explicit Relief(const Voxels& pixels, Points lifted = {});

  double heightAt(const Point& point) const;
  /// What a fingertip would rest on.
  double heightNear(const Point& point) const;
  /// What a thing with this footprint would rest on at `pose`: the median, so that neither noise nor a rim decides.
  double heightUnder(Points footprint, const Pose& pose) const;

 private:
  Lattice lattice_;
  std::vector<float> heights_;
};

}  // namespace fourtran
