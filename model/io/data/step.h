#pragma once

#include "model/io/files.h"
#include "model/scene/scene.h"

namespace fourtran {

/// One observed moment of a file or an episode, in the file's own frame.
struct Step {
  Cloud cloud;
  Record record;
  /// Set if the cloud is the filled voxels of a grid.
  std::optional<Lattice> lattice;
  /// Set if the format says where the work is done, and that its lengths are metres.
  std::optional<Eigen::AlignedBox3d> region;
  /// A sentence on what had to be assumed.
  std::string note;
};

/// Returns `frame`. Throws InputError unless it is one of `frames`.
inline int requireFrame(int frame, int frames) {
  if (frame < 0 || frame >= frames)
    throw InputError(std::format("there is no frame {}: they run from 0 to {}", frame, frames - 1));
  return frame;
}

/// The most points in a cloud.
constexpr std::int64_t kMostPoints = 50'000'000;

}  // namespace fourtran
