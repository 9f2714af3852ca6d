#pragma once

#include "model/symmetry/series.h"
#include "model/symmetry/stage_trace.h"

namespace fourtran {

enum class Cause : std::uint8_t {
  None,
  Unknown,
  Randomness,
  Rounding,
  Axes,
  Convention,
  PlaceFrame,
  WorldFrame,
  Padding,
  Stride,
  Nonlinearity,
  Grid,
  Position,
  /// These two leave the lattice rotations exact.
  Resampling,
  CubeOnly,
};

/// As in "world-frame".
const char* nameOf(Cause cause);

struct Finding {
  Cause cause = Cause::None;
  /// The evidence, and what to look at, in a few sentences.
  std::string text;
};

/// Where a policy's symmetry breaks, and why. It is worked out from the policy's outputs alone.
struct Diagnosis {
  std::vector<StageError> stages;
  /// The first of them that breaks; empty if none does, or the fields hold all the same.
  std::string stage;
  Finding finding;

  /// `lattice` is the staging's series of lattice rotations, and `worst` the motion of its worst trial. It runs the
  /// policy a few times more. Unless they `failed`, it looks only for what lattice rotations cannot show.
  static Diagnosis of(const Policy& policy, const Staging& staging, const Reference& reference, const Series& lattice,
                      const Pose& worst, bool failed, const std::stop_token& stop);
};

/// For a policy that follows lattice rotations, and fails on `pairs` or `shifts`.
Finding explainOffLattice(const Series& pairs, const Series& shifts, bool shiftsFailed);

}  // namespace fourtran
