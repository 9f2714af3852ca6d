#include "model/tasks/episode.h"

#include "model/scene/hand.h"

namespace fourtran {
namespace {

constexpr std::uint32_t kDemonstrationStream = 102;

double sizeOf(const PoseGap& gap) {
  return gap.over(kSuccessTolerance);
}

}  // namespace

Episode::Episode(const Task& task, Scene scene)
    : task_(&task),
      scene_(std::move(scene)),
      contacts_(scene_),
      centre_(scene_.objects[kPickedObject].geometry->bounds().center()),
      opening_(openingFor(scene_.objects[kPickedObject].geometry->surface().points, task.preferredGrasp())) {}

std::vector<int> Episode::waiting() const {
  std::vector<int> objects{kPickedObject};
  for (int other = 0; other < countOf(task_->others); ++other) {
    if (task_->others[other].role == Task::Role::Spare) objects.push_back(kTargetObject + 1 + other);
  }
  for (const int object : placed_) std::erase(objects, object);
  return objects;
}

std::vector<Pose> Episode::goals() const {
  if (!placed_.empty()) return {lastPlaced_ * poseOf({0, 0, task_->stackingMetres})};
  std::vector<Pose> goals = task_->goals;
  for (Pose& goal : goals) goal = scene_.objects[kTargetObject].pose * goal;
  return goals;
}

Pose Episode::alignedTo(const Pose& pose, const Pose& other) const {
  const Rotation wanted = pose.linear().transpose() * other.linear();
  Rotation turn = Rotation::Identity();
  if (task_->symmetry == ShapeSymmetry::Round) {
    turn = turnZ(std::atan2(wanted(1, 0) - wanted(0, 1), wanted(0, 0) + wanted(1, 1)));
  } else if (task_->symmetry == ShapeSymmetry::Cubic) {
    static const std::vector<Rotation> turns = cubeRotations();
    turn = std::ranges::max(turns, {}, [&](const Rotation& candidate) { return candidate.cwiseProduct(wanted).sum(); });
  }
  return pose * turnAbout(centre_, turn);
}

Episode::Attempt Episode::attempt(const PickAndPlace& action) const {
  Attempt attempt;
  Verdict& verdict = attempt.verdict;
  verdict.object = std::ranges::min(
      waiting(), {}, [&](int object) { return (scene_.objects[object].centre() - action.pick.translation()).norm(); });
  const Pose& start = scene_.objects[verdict.object].pose;
  attempt.pose = action.place * action.pick.inverse() * start;

  verdict.pick = verdict.place = {INFINITY, kPi};
  for (const Pose& grasp : task_->grasps) {
    for (const Pose& pick : {action.pick, Pose(action.pick * poseOf(Point::Zero(), turnZ(kPi)))}) {
      const PoseGap gap = gapBetween(pick, alignedTo(start, pick * grasp.inverse()) * grasp);
      verdict.pick = std::ranges::min(verdict.pick, gap, {}, sizeOf);
    }
  }
  for (const Pose& goal : goals()) {
    const Pose aligned = alignedTo(attempt.pose, goal);
    const PoseGap gap = gapBetween(aligned * poseOf(centre_), goal * poseOf(centre_));
    if (sizeOf(gap) >= sizeOf(verdict.place)) continue;
    verdict.place = gap;
    attempt.aligned = aligned;
  }
  const bool achieved = task_->achieves ? task_->achieves(scene_.objects[kTargetObject].pose.inverse() * attempt.pose)
                                        : verdict.place.within(kSuccessTolerance);
  if (task_->judgesContact) {
    verdict.failure = contacts_.pickFailure(scene_, verdict.object, action.pick, opening_);
  } else if (!verdict.pick.within(kSuccessTolerance)) {
    verdict.failure = "the grasp is far from any that was shown";
  }
  verdict.picked = verdict.success();
  if (verdict.success() && !achieved) verdict.failure = task_->miss;
  if (verdict.success() && task_->judgesContact) {
    verdict.failure = contacts_.placeFailure(scene_, verdict.object, action, opening_);
  }
  return attempt;
}

Verdict Episode::act(const PickAndPlace& action) {
  const Attempt done = attempt(action);
  if (!done.verdict.success()) return done.verdict;
  scene_.objects[done.verdict.object].pose = done.pose;
  ++scene_.noiseSeed;
  placed_.push_back(done.verdict.object);
  lastPlaced_ = done.aligned;
  return done.verdict;
}

PickAndPlace Episode::expertAction(Random& random) const {
  constexpr int kMostTries = 50;
  const std::vector<int> objects = waiting();
  const auto anySide = [&] {
    if (!task_->graspsAllRound) return Pose::Identity();
    const double turns = task_->symmetry == ShapeSymmetry::Cubic ? random.below(4) / 4.0 : random.uniform();
    return turnAbout(centre_, turnZ(2 * kPi * turns));
  };
  PickAndPlace action;
  for (int tried = 0; tried < kMostTries; ++tried) {
    const double first = random.uniform();
    const Pose& grasp = task_->grasps[static_cast<int>((first + random.uniform()) / 2 * countOf(task_->grasps))];
    action = {scene_.objects[objects[random.below(countOf(objects))]].pose * anySide() * grasp,
              goals().front() * grasp};
    if (judge(action).success()) break;
  }
  return action;
}

DemonstratedStep recordStep(Scene scene, const PickAndPlace& action, std::span<const Sensing> sensings) {
  DemonstratedStep step{.pick = action.pick, .place = action.place};
  for (const Sensing sensing : sensings) {
    scene.sensing = sensing;
    step.views.push_back(observe(scene));
  }
  return step;
}

std::vector<Demonstration> demonstrate(const Task& task, int count, std::uint64_t seed,
                                       std::span<const Sensing> sensings) {
  Random random(seed, kDemonstrationStream);
  std::vector<Demonstration> demonstrations;
  while (countOf(demonstrations) < count) {
    Episode episode(task, drawScene(task, Attitude::Upright, random));
    Demonstration steps;
    for (bool going = true; going && !episode.finished();) {
      const PickAndPlace action = episode.expertAction(random);
      steps.push_back(recordStep(episode.scene(), action, sensings));
      going = episode.act(action).success();
    }
    if (episode.finished()) demonstrations.push_back(std::move(steps));
  }
  return demonstrations;
}

}  // namespace fourtran
