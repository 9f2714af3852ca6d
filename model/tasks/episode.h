#pragma once

#include "model/tasks/contact.h"
#include "model/tasks/layout.h"
#include "model/tasks/verdict.h"
#include "model/train/demonstration.h"

namespace fourtran {

/// A task under way, with its judge and its expert, who know the objects' poses. A policy is given `observe(scene())`
/// and nothing else. There is no arm or physics: an object moves rigidly with the gripper, and stays where it is left.
class Episode {
 public:
  /// `task` must outlive it, and `scene` must hold its parts in order.
  Episode(const Task& task, Scene scene);

  const Scene& scene() const { return scene_; }
  bool finished() const { return countOf(placed_) == task_->steps; }
  /// How far from its goal each object that is in its place was left.
  std::vector<PoseGap> placedGaps() const;

  Verdict judge(const PickAndPlace& action) const { return attempt(action).verdict; }
  /// Judges, and if the action succeeds, carries it out. Where pieces are scored, it is carried out even if it misses.
  Verdict act(const PickAndPlace& action);

  /// Its choice of object and its grasp vary, and it draws again if one would fail.
  PickAndPlace expertAction(Random& random) const;

 private:
  struct Attempt {
    Verdict verdict;
    /// Where the object ends up, and the same pose turned by its symmetry to face the goal's way.
    Pose pose;
    Pose aligned;
  };

  struct Placed {
    int object;
    PoseGap gap;
  };

  Attempt attempt(const PickAndPlace& action) const;
  /// Sets the attempt's gaps, and its aligned pose.
  void measure(const PickAndPlace& action, Attempt& attempt) const;
  std::string pickFailure(const PickAndPlace& action, const Verdict& verdict) const;
  Point centreOf(int object) const { return scene_.objects[object].geometry->bounds().center(); }
  /// The objects that are yet to be picked.
  std::vector<int> waiting() const;
  std::vector<Pose> goalsOf(int object) const;
  /// `pose`, turned by the object's symmetry to be as near `other` as it can.
  Pose alignedTo(int object, const Pose& pose, const Pose& other) const;

  const Task* task_;
  Scene scene_;
  Contacts contacts_;
  /// Of each object that may be picked.
  std::map<int, Task::Fit> fits_;
  double opening_ = 0;
  std::vector<Placed> placed_;
  Pose lastPlaced_ = Pose::Identity();
};

/// The expert's episodes, each recorded once for every way in `sensings`. Their scenes come from a random stream of
/// their own, so no seed of `episodeScene` repeats one.
std::vector<Demonstration> demonstrate(const Task& task, int count, std::uint64_t seed,
                                       std::span<const Sensing> sensings);

/// One step, as each of `sensings` records it.
DemonstratedStep recordStep(Scene scene, const PickAndPlace& action, std::span<const Sensing> sensings);

}  // namespace fourtran
