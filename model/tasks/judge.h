#pragma once

#include "model/tasks/task.h"

namespace fourtran {

constexpr PoseGap kSuccessTolerance{0.010, radians(10)};

/// How far an action is from the nearest valid one.
struct Verdict {
  PoseGap pick;
  /// Of the object's final pose, measured at its centre.
  PoseGap place;

  bool success() const { return pick.within(kSuccessTolerance) && place.within(kSuccessTolerance); }
};

/// By the task's geometry. The object moves rigidly with the gripper, from where it really was.
Verdict judge(const Task& task, const Scene& scene, const PickAndPlace& action);

/// Against a demonstration, which knows one valid answer only. With no object pose to hand, the place is judged by
/// where the demonstrated grasp is carried to.
Verdict judge(const DemonstratedStep& step, const PickAndPlace& action);

}  // namespace fourtran
