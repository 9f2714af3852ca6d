#pragma once

#include "model/scene/observation.h"

namespace fourtran {

/// What was seen before one pick and place, and the two gripper poses.
struct DemonstratedStep {
  /// Recordings of the same moment by different sensors; at least one.
  std::vector<Observation> views;
  Pose pick;
  Pose place;
};

/// One episode.
using Demonstration = std::vector<DemonstratedStep>;

}  // namespace fourtran
