#pragma once

#include "model/field/rotation_distribution.h"

namespace fourtran {

/// The direction of the gripper's x axis on the table, anticlockwise from the world's x.
double yawOf(const Rotation& gripper);

/// One of the equal slices of a planar distribution.
struct Petal {
  Rotation gripper;
  double mass = 0;
};

/// The masses at a petal's clockwise and anticlockwise edges. Those of bins are their own, and the others run into
/// their neighbours'.
std::array<double, 2> edgesOf(std::span<const Petal> petals, const Petal& petal);

/// In the order of their yaws. Bins keep their own slices, and finer samples are gathered into 360.
std::vector<Petal> petalsOf(const RotationDistribution& distribution);

}  // namespace fourtran
