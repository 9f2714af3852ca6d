#pragma once

#include "model/scene/scene.h"

namespace fourtran {

/// The most cells along any side of a workspace.
constexpr int kLongestSide = 256;

struct Workspace {
  Lattice lattice;
  std::optional<SupportPlane> support;
};

/// The size of a cloud, leaving out a few stray points.
Eigen::Vector3d mainExtent(Points points);

/// Whether no workspace can hold something of this size.
bool isOversized(const Eigen::Vector3d& size);

/// A workspace for a recorded cloud at `pose`: the standard lattice, moved and if need be grown to hold it, and the
/// table if the cloud shows one. Only points inside `region` count, if any is. Of an oversized cloud it holds the
/// middle.
Workspace fitWorkspace(Points points, const std::optional<Eigen::AlignedBox3d>& region = {},
                       const Pose& pose = Pose::Identity());

/// Grown sideways and upwards, as far as a workspace may, to hold something of this size with room around it.
Lattice grownFor(Lattice lattice, const Eigen::Vector3d& size);

/// The same space, in cells large enough to keep within `kLongestSide`.
Lattice asWorkspace(const Lattice& lattice);

/// The shift that stands a box on the scene's support, at the clear spot nearest the middle of the workspace.
Pose freePlaceFor(const Eigen::AlignedBox3d& own, const Scene& scene);

/// A sentence about the first object whose centre is outside the workspace or under the table; empty if there is none.
std::string strayObjectNote(const Scene& scene);

/// A sentence if a field's `grid` misses most of the objects, or its `pick` is far from them all; otherwise empty.
std::string misfitNote(const Scene& scene, const Lattice& grid, const Point& pick);

}  // namespace fourtran
