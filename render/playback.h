#pragma once

#include "render/picture.h"

namespace fourtran {

/// In the gripper's frame.
inline Point wrist() {
  return {0, 0, -0.105};
}

/// The gripper on its way from the pick, at 0, to the place, at 1. It rises between them.
Pose carried(const Pose& pick, const Pose& place, const Point& up, double share);

/// The scene once the answer has been carried out. A mesh moves only if the fingers can reach it.
Scene sceneAfter(const Answer& answer);

/// The hand's way through a rollout: approach, grasp, carry and release, for each step. It is kinematic: nothing is
/// checked for reach or collisions.
class Playback {
 public:
  struct Step {
    std::shared_ptr<const Answer> answer;
    /// By phase.
    std::array<Findings, 2> findings;
  };

  /// `look` gives the layers and the theme. There is at least one step.
  Playback(const Picture& look, const std::vector<Step>& steps);

  double seconds() const;
  /// Its hint says what is happening.
  Picture at(double seconds) const;

 private:
  struct Played {
    Step step;
    std::optional<int> held;
    double opening = 0;
  };

  Pose startOf(int step) const;

  Picture look_;
  std::vector<Played> steps_;
  std::shared_ptr<const std::vector<Picture>> overview_;
};

}  // namespace fourtran
