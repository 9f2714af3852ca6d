#pragma once

#include "model/io/arrays/pickle.h"
#include "model/io/data/step.h"

namespace fourtran {

/// Whether `folder` has a `low_dim_obs.pkl`.
bool isRlbenchEpisode(const Path& folder);

/// What an RLBench episode's pickle says. It is read as data. Everything here throws InputError.
class RlbenchLog {
 public:
  /// One pick and place, by frames.
  struct Grasp {
    /// The gripper is open from here until the pick.
    int start = 0;
    int pick = 0;
    int place = 0;
  };

  struct Camera {
    std::string name;
    /// From the camera to the world.
    Eigen::Matrix4d extrinsics;
    Eigen::Matrix3d intrinsics;
    double near = 0;
    double far = 0;
  };

  explicit RlbenchLog(std::string bytes);

  int frames() const { return countOf(grippers_); }
  const Pose& gripper(int frame) const { return grippers_[frame]; }

  /// A pick is where the gripper closes; its place is where it next opens, or the last frame.
  const std::vector<Grasp>& grasps() const { return grasps_; }

  /// The frame before the pick in which the hand hides least: the first, or after an earlier grasp the one in which it
  /// is farthest from both poses.
  int clearestFrame(const Grasp& grasp) const;

  std::vector<Camera> cameras(int frame) const;

 private:
  std::vector<double> numbers(const Pickled& holder, const std::string& key, int count) const;

  Pickle pickle_;
  const Pickled* observations_;
  std::vector<Pose> grippers_;
  std::vector<Grasp> grasps_;
};

/// One for each grasp, or one without poses if the gripper never closes. These throw FileError.
int countRlbenchSteps(const Path& folder);
Step readRlbenchStep(const Path& folder, int step, std::optional<int> frame);

}  // namespace fourtran
