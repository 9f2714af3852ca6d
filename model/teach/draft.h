#pragma once

#include "model/scene/scene.h"
#include "model/tasks/verdict.h"

namespace fourtran {

/// A pick and place that a user is showing in a scene. It is held in the objects' own frames, so it follows them.
struct Draft {
  int object = 0;
  /// In the object's frame.
  Pose grasp = Pose::Identity();
  /// The other object that the goal is nearest to.
  int target = 0;
  /// The object's pose in the target's frame; nothing until the user has begun on it.
  std::optional<Pose> goal;
  /// Whether it is for a planar policy. The gripper then points down, and the goal rests on what is under it.
  bool planar = false;

  /// What would do the same as `action`. There must be two objects.
  static Draft of(const Scene& scene, const PickAndPlace& action, bool planar = false);

  Pose pick(const Scene& scene) const { return scene.objects[object].pose * grasp; }
  /// The object's pose at its goal, in the world. Without a goal it is where it stands.
  Pose placed(const Scene& scene) const {
    return goal ? scene.objects[target].pose * *goal : scene.objects[object].pose;
  }
  PickAndPlace action(const Scene& scene) const { return {pick(scene), placed(scene) * grasp}; }

  /// With the object's goal at this pose in the world.
  Draft placedAt(const Scene& scene, const Pose& wanted) const;
};

/// A finished draft.
struct TaughtStep {
  /// Unlike any other's, and fit for a file's name.
  std::string name;
  Scene scene;
  Draft draft;
  /// What the judge holds against it; empty if nothing.
  std::string flaw;
};

using TaughtSteps = std::vector<std::shared_ptr<const TaughtStep>>;

}  // namespace fourtran
