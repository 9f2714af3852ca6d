#pragma once

#include "app/sources.h"
#include "model/symmetry/sweep.h"
#include "render/playback.h"

namespace fourtran {

/// What is played or shared, from the window or a command.
struct Subject {
  /// With a current answer, unless only the session is wanted.
  Picture picture;
  /// With its look.
  OpenedScene session;
  /// Null for a saved field.
  std::shared_ptr<const Policy> policy;
  SweepOptions sweep;

  std::optional<Viewpoint> camera() const { return session.look ? session.look->camera : std::nullopt; }
};

/// The picture's answer, and for a task of several steps, the policy's answers to the scenes that follow from it.
/// Throws InputError, and Cancelled when stopped.
Playback rehearse(const Subject& subject, const std::stop_token& stop);

}  // namespace fourtran
