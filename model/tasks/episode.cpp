#include "model/tasks/episode.h"

#include <ranges>

#include "model/group/rotation_group.h"

#include "model/scene/hand.h"

namespace fourtran {
namespace {

constexpr std::uint32_t kDemonstrationStream = 102;

double sizeOf(const PoseGap& gap) {
  return gap.over(kSuccessTolerance);
}

}  // namespace

Episode::Episode(const Task& task, Scene scene) : task_(&task), scene_(std::move(scene)), contacts_(scene_) {
  const std::vector<Task::Part> parts = task.parts();
  for (int object = 0; object < countOf(parts); ++object) {
    if (object != kPickedObject && parts[object].role != Task::Role::Spare) continue;
    fits_[object] = task.fitOf ? task.fitOf(scene_, object) : Task::Fit{task.grasps, task.goals};
  }
  if (!task.planar)
    opening_ = openingFor(scene_.objects[kPickedObject].geometry->surface().points, task.preferredGrasp());
}

std::vector<PoseGap> Episode::placedGaps() const {
  std::vector<PoseGap> gaps(placed_.size());
  std::ranges::transform(placed_, gaps.begin(), &Placed::gap);
  return gaps;
}

std::vector<int> Episode::waiting() const {
  std::vector<int> objects;
  for (const int object : fits_ | std::views::keys) {
    if (std::ranges::count(placed_, object, &Placed::object) == 0) objects.push_back(object);
  }
  return objects;
}

std::vector<Pose> Episode::goalsOf(int object) const {
  if (!placed_.empty() && task_->stackingMetres > 0) return {lastPlaced_ * poseOf({0, 0, task_->stackingMetres})};
  std::vector<Pose> goals = fits_.at(object).goals;
  for (Pose& goal : goals) goal = scene_.objects[kTargetObject].pose * goal;
  return goals;
}

Pose Episode::alignedTo(int object, const Pose& pose, const Pose& other) const {
  const Rotation wanted = pose.linear().transpose() * other.linear();
  Rotation turn = Rotation::Identity();
  if (task_->symmetry == ShapeSymmetry::Round) {
    turn = RotationGroup::so2().nearestTo(wanted);
  } else if (task_->symmetry == ShapeSymmetry::Cubic) {
    static const std::vector<Rotation> turns = cubeRotations();
    turn = std::ranges::max(turns, {}, [&](const Rotation& candidate) { return candidate.cwiseProduct(wanted).sum(); });
  }
  return pose * turnAbout(centreOf(object), turn);
}

void Episode::measure(const PickAndPlace& action, Attempt& attempt) const {
  Verdict& verdict = attempt.verdict;
  const int object = verdict.object;
  const Pose centre = poseOf(centreOf(object));
  verdict.pick = verdict.place = {INFINITY, kPi};
  for (const Pose& grasp : fits_.at(object).grasps) {
    for (const Pose& pick : {action.pick, Pose(action.pick * poseOf(Point::Zero(), turnZ(kPi)))}) {
      const PoseGap gap =
          gapBetween(pick, alignedTo(object, scene_.objects[object].pose, pick * grasp.inverse()) * grasp);
      verdict.pick = std::ranges::min(verdict.pick, gap, {}, sizeOf);
    }
  }
  for (const Pose& goal : goalsOf(object)) {
    Pose aligned = alignedTo(object, attempt.pose, goal);
    if (task_->planar) aligned.translation().z() = goal.translation().z();
    const PoseGap gap = gapBetween(aligned * centre, goal * centre);
    if (sizeOf(gap) >= sizeOf(verdict.place)) continue;
    verdict.place = gap;
    attempt.aligned = aligned;
  }
}

std::string Episode::pickFailure(const PickAndPlace& action, const Verdict& verdict) const {
  if (task_->planar) {
    const std::optional<int> under = contacts_.objectUnder(scene_, action.pick);
    if (under == verdict.object) return {};
    return "the gripper comes down on " + (under ? "“" + scene_.objects[*under].name + "”" : "the table");
  }
  if (task_->judgesContact) return contacts_.pickFailure(scene_, verdict.object, action.pick, opening_);
  return verdict.pick.within(kSuccessTolerance) ? "" : "the grasp is far from any that was shown";
}

Episode::Attempt Episode::attempt(const PickAndPlace& action) const {
  Attempt attempt;
  Verdict& verdict = attempt.verdict;
  verdict.object = std::ranges::min(
      waiting(), {}, [&](int object) { return (scene_.objects[object].centre() - action.pick.translation()).norm(); });
  if (const auto under = task_->planar ? contacts_.objectUnder(scene_, action.pick) : std::nullopt;
      under && fits_.contains(*under))
    verdict.object = *under;
  attempt.pose = action.place * action.pick.inverse() * scene_.objects[verdict.object].pose;
  measure(action, attempt);

  verdict.failure = pickFailure(action, verdict);
  verdict.picked = verdict.success();
  if (!verdict.picked) return attempt;
  const Pose atRest = task_->planar ? attempt.aligned : attempt.pose;
  if (task_->achieves ? !task_->achieves(scene_.objects[kTargetObject].pose.inverse() * atRest)
                      : !verdict.place.within(task_->tolerance())) {
    verdict.failure = task_->miss;
  } else if (task_->planar) {
    attempt.pose = atRest;
    if (std::ranges::count(placed_, verdict.object, &Placed::object) > 0)
      verdict.failure = "it picks a piece that is in its place already";
  } else if (task_->judgesContact) {
    verdict.failure = contacts_.placeFailure(scene_, verdict.object, action, opening_);
  }
  return attempt;
}

Verdict Episode::act(const PickAndPlace& action) {
  const Attempt done = attempt(action);
  const Verdict& verdict = done.verdict;
  if (!verdict.success() && !task_->scoresPieces) return verdict;
  ++scene_.noiseSeed;
  if (!verdict.picked) return verdict;
  scene_.objects[verdict.object].pose = done.pose;
  std::erase_if(placed_, [&](const Placed& placed) { return placed.object == verdict.object; });
  if (verdict.failure == task_->miss) return verdict;
  placed_.push_back({verdict.object, verdict.place});
  lastPlaced_ = done.aligned;
  return verdict;
}

PickAndPlace Episode::expertAction(Random& random) const {
  constexpr int kMostTries = 50;
  const std::vector<int> objects = waiting();
  const auto anySide = [&] {
    if (!task_->graspsAllRound) return Pose::Identity();
    const double turns = task_->symmetry == ShapeSymmetry::Cubic ? random.below(4) / 4.0 : random.uniform();
    return turnAbout(centreOf(kPickedObject), turnZ(2 * kPi * turns));
  };
  PickAndPlace action;
  for (int tried = 0; tried < kMostTries; ++tried) {
    const double first = random.uniform();
    const double along = (first + random.uniform()) / 2;
    const Pose side = anySide();
    const int object = objects[random.below(countOf(objects))];
    const std::vector<Pose>& grasps = fits_.at(object).grasps;
    const Pose& grasp = grasps[static_cast<int>(along * countOf(grasps))];
    action = {scene_.objects[object].pose * side * grasp, goalsOf(object).front() * grasp};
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
    Episode episode(task, drawScene(task, Attitude::Upright, random, Purpose::Demonstration));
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
