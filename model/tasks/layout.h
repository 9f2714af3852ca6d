#pragma once

#include "model/base/random.h"
#include "model/tasks/task.h"

namespace fourtran {

enum class Attitude : std::uint8_t {
  /// On a table, at any yaw.
  Upright,
  /// In any orientation, afloat, with no table.
  Tumbled,
};

/// Parts lie anywhere in the workspace, at least 25 mm apart. Throws InputError if they do not fit, or if a planar
/// task is to be tumbled.
Scene drawScene(const Task& task, Attitude attitude, Random& random, Purpose purpose = Purpose::Trial);

/// The scene that `TASK:SEED` names and `eval` scores.
Scene episodeScene(const Task& task, std::uint64_t seed, Attitude attitude = Attitude::Upright);

/// The scene that the window opens on, arranged so that everything is close and in plain view. It is never scored.
Scene showcaseScene(const Task& task);

}  // namespace fourtran
