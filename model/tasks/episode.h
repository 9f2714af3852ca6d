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
  int stepsDone() const { return countOf(placed_); }
  bool finished() const { return stepsDone() == task_->steps; }

  Verdict judge(const PickAndPlace& action) const { return attempt(action).verdict; }
  /// Judges, and if the action succeeds, carries it out.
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

  Attempt attempt(const PickAndPlace& action) const;
  /// The objects that are yet to be picked.
  std::vector<int> waiting() const;
  std::vector<Pose> goals() const;
  /// `pose`, turned by the object's symmetry to be as near `other` as it can.
  Pose alignedTo(const Pose& pose, const Pose& other) const;

  const Task* task_;
  Scene scene_;
  Contacts contacts_;
  Point centre_;
  double opening_ = 0;
  std::vector<int> placed_;
  Pose lastPlaced_ = Pose::Identity();
};

/// The expert's episodes, each recorded once for every way in `sensings`. Their scenes come from a random stream of
/// their own, so no seed of `episodeScene` repeats one.
std::vector<Demonstration> demonstrate(const Task& task, int count, std::uint64_t seed,
                                       std::span<const Sensing> sensings);

/// One step, as each of `sensings` records it.
DemonstratedStep recordStep(Scene scene, const PickAndPlace& action, std::span<const Sensing> sensings);

}  // namespace fourtran
