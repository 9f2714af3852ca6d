#include "model/tasks/judge.h"

namespace fourtran {
namespace {

PoseGap gapToNearest(const Pose& pose, const std::vector<Pose>& valid) {
  std::vector<PoseGap> gaps;
  gaps.reserve(valid.size());
  for (const Pose& candidate : valid) gaps.push_back(gapBetween(pose, candidate));
  return std::ranges::min(gaps, {}, [](const PoseGap& gap) { return gap.over(kSuccessTolerance); });
}

/// A parallel gripper is the same after half a turn about its approach.
void addBothWays(const Pose& grasp, std::vector<Pose>& grasps) {
  grasps.insert(grasps.end(), {grasp, grasp * poseOf(Point::Zero(), turnZ(kPi))});
}

}  // namespace

Verdict judge(const Task& task, const Scene& scene, const PickAndPlace& action) {
  constexpr int kSwingSteps = 200;
  const SceneObject& object = scene.objects[kPickedObject];
  std::vector<Pose> grasps;
  for (int step = -kSwingSteps; step <= kSwingSteps; ++step) {
    addBothWays(object.pose * task.graspAt(task.graspSwing * step / kSwingSteps), grasps);
  }
  const Pose centre = poseOf(object.geometry->bounds().center());
  std::vector<Pose> goals;
  goals.reserve(task.goals.size());
  for (const Pose& goal : task.goals) goals.push_back(scene.objects[kTargetObject].pose * goal * centre);
  return {gapToNearest(action.pick, grasps),
          gapToNearest(action.place * action.pick.inverse() * object.pose * centre, goals)};
}

Verdict judge(const DemonstratedStep& step, const PickAndPlace& action) {
  std::vector<Pose> grasps;
  addBothWays(step.pick, grasps);
  return {gapToNearest(action.pick, grasps), gapBetween(action.place * action.pick.inverse() * step.pick, step.place)};
}

}  // namespace fourtran
