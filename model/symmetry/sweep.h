#pragma once

#include "model/symmetry/posing.h"
#include "model/symmetry/series.h"

namespace fourtran {

struct SweepOptions {
  enum class Kind : std::uint8_t {
    /// A whole turn about the axis.
    Angle,
    /// Every pair of turns g1 and g2 about it.
    Pairs,
    Random,
    /// Along it, by whole and fractional voxels. In the plane, z stands for x.
    Shift,
  };

  Kind kind = Kind::Angle;
  Mover mover = Mover::Picked;
  Point axis = Point::UnitZ();
  /// For Mover::Other.
  int other = 0;
  /// For Kind::Angle.
  int stepDegrees = 10;
};

/// Runs the policy on `scene`, observed afresh, and compares.
Trial tryScene(const Policy& policy, const Reference& reference, const Scene& pinned, Scene scene,
               const std::stop_token& stop);

/// Moves the pinned scene where it stands. A turn that is a lattice rotation is shifted by less than a voxel, so that
/// voxels go to voxels. Throws InputError, and Cancelled when stopped.
Series sweep(const Policy& policy, const Reference& reference, const Scene& pinned, const SweepOptions& options,
             const Progress& progress, const std::stop_token& stop);

}  // namespace fourtran
