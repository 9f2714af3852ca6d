#pragma once

#include "model/base/random.h"
#include "model/scene/scene.h"
#include "model/train/demonstration.h"

namespace fourtran {

/// One object to pick, one target to place it on, and distractors. It is data; what follows it is shared by all tasks.
struct Task {
  struct Part {
    std::string label;
    std::string shape;
    /// One is drawn for each episode.
    std::vector<Color> colors;
    /// Where it stands in the showcase: x and y in metres, and yaw in degrees.
    Eigen::Vector3d shownAt;
    /// Room that is kept free around the part, beyond its own footprint.
    double headroom = 0;
  };

  std::string name;
  /// One line that tells a new user what to do.
  std::string hint;
  Part object;
  Part target;
  std::vector<Part> distractors;

  /// In the object's frame. Valid grasps are this one, turned about the object's z axis by up to `graspSwing` either
  /// way.
  Pose preferredGrasp;
  double graspSwing = 0;
  /// The object's valid final poses, in the target's frame. The expert aims for the first.
  std::vector<Pose> goals;

  Pose graspAt(double swing) const { return poseOf(Point::Zero(), turnZ(swing)) * preferredGrasp; }
};

/// Where a task's scene keeps its two main parts.
constexpr int kPickedObject = 0;
constexpr int kTargetObject = 1;

enum class Attitude : std::uint8_t { Upright, Tumbled };

/// The scene that `TASK:SEED` names and `eval` scores. Parts lie anywhere in the workspace, at any yaw, at least 25 mm
/// apart.
Scene episodeScene(const Task& task, std::uint64_t seed, Attitude attitude = Attitude::Upright);

/// The scene that the window opens on, arranged so that everything is close and in plain view. It is never scored.
Scene showcaseScene(const Task& task);

struct PickAndPlace {
  Pose pick;
  Pose place;
};

/// The scripted expert, who knows the objects' poses. Its grasp varies, and is likeliest at the preferred one.
PickAndPlace expertAction(const Task& task, const Scene& scene, Random& random);

/// The expert's episodes, each recorded once for every way in `sensings`. Their scenes come from a random stream of
/// their own, so no seed of `episodeScene` repeats one.
std::vector<Demonstration> demonstrate(const Task& task, int count, std::uint64_t seed,
                                       std::span<const Sensing> sensings);

}  // namespace fourtran
