#pragma once

#include "model/scene/scene.h"

namespace fourtran {

/// The most cells along any side of a workspace.
constexpr int kLongestSide = 256;

struct Workspace {
  Lattice lattice;
  std::optional<SupportPlane> support;
};

/// A workspace for a recorded cloud: the standard lattice, moved and if need be grown to hold it, and the table if the
/// cloud shows one. Throws InputError if the cloud is too large to be in metres.
Workspace fitWorkspace(Points points);

/// A pose that stands `geometry` on the scene's support, unturned, at the clear spot nearest the middle of the
/// workspace.
Pose freePlaceFor(const Geometry& geometry, const Scene& scene);

/// A sentence about the first object whose centre is outside the workspace or under the table; empty if there is none.
std::string strayObjectNote(const Scene& scene);

}  // namespace fourtran
