#pragma once

#include <string>

#include "model/scene/observation.h"

namespace fourtran {

/// What was seen before one pick and place, and the two gripper poses.
struct DemonstratedStep {
  /// Recordings of the same moment by different sensors; at least one.
  std::vector<Observation> views;
  Pose pick;
  Pose place;
  /// For a message: the file that it came from, if any.
  std::string origin;
};

/// One episode.
using Demonstration = std::vector<DemonstratedStep>;

}  // namespace fourtran
