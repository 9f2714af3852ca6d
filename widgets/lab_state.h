#pragma once

#include "model/policy/fault.h"
#include "model/symmetry/check.h"
#include "model/symmetry/posing.h"

namespace fourtran {

/// What the symmetry panel shows, beyond the picture.
struct LabState {
  enum class Work : std::uint8_t { None, Sweep, Check, Report };

  /// Whether there is a reference to move things from.
  bool pinned = false;
  /// Why there is no comparison; empty if there is one, or one is on its way.
  std::string problem;
  Mover mover = Mover::Picked;
  /// Whether the target is another object than the picked one.
  bool hasTarget = false;
  bool snapping = false;
  bool spinning = false;
  /// Nothing if the policy is not one that a fault can be planted in.
  std::optional<Fault> fault;

  Work working = Work::None;
  int done = 0;
  /// Zero until it is known.
  int total = 0;
  /// How the last work ended, unless its result says so.
  std::string workNote;
  std::shared_ptr<const Series> sweep;
  std::shared_ptr<const Check> check;
};

}  // namespace fourtran
