#pragma once

#include "model/io/files.h"
#include "model/scene/workspace.h"

namespace fourtran {

/// One observed moment of a file or an episode, in the file's own frame.
struct Step {
  Cloud cloud;
  Record record;
  /// Set if the cloud is the filled voxels of a grid.
  std::optional<Lattice> lattice;
  /// Set if the format says where the work is done, and that its lengths are metres.
  std::optional<Eigen::AlignedBox3d> region;
  /// Set for a height map, whose pixels a planar policy should keep. Its table may be unknown.
  std::optional<Workspace> workspace;
  /// A sentence on what had to be assumed.
  std::string note;
};

/// For its `points`, once they are at `pose`.
inline Workspace workspaceOf(const Step& step, Points points, const Pose& pose = Pose::Identity()) {
  Workspace fitted = fitWorkspace(points, step.region, pose);
  if (!step.workspace || !pose.isApprox(Pose::Identity())) return fitted;
  return {step.workspace->lattice, step.workspace->support ? step.workspace->support : fitted.support};
}

/// Returns `frame`. Throws InputError unless it is one of `frames`.
inline int requireFrame(int frame, int frames) {
  if (frame < 0 || frame >= frames)
    throw InputError(std::format("there is no frame {}: they run from 0 to {}", frame, frames - 1));
  return frame;
}

/// The most points in a cloud.
constexpr std::int64_t kMostPoints = 50'000'000;

}  // namespace fourtran
