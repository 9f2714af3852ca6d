#pragma once

#include "model/policy/policy.h"

namespace fourtran {

/// How far a stage is from the reference's, moved. Errors are norms, relative to how much the stage varies.
struct StageDifference {
  double error = 0;
  /// Its parts in the grid's interior and border.
  double interior = 0;
  double border = 0;
  Eigen::ArrayXd byChannel;
  /// Which channels came out as their own negatives, as a vector's parts do after a half turn.
  Eigen::Array<bool, Eigen::Dynamic, 1> negated;
};

/// A stage that does not say how its rows transform is given the linear map that fits best, so it passes in any basis
/// and representation. Nothing if `motion` does not take its cells to cells, or the two differ in width.
std::optional<StageDifference> compareStages(const Stage& reference, const Stage& moved, const Pose& motion);

/// Whether each channel of `after` is a function of the same channel of `before`, and of nothing else.
bool isElementwise(const Stage& before, const Stage& after);

/// How far a channel of `after` is from a multiple of the same one of `before`, relatively. They have the same shape.
double bendOf(const Stage& before, const Stage& after, int channel);

/// Occupancy and colour.
Stage stageOfVoxels(const Voxels& voxels);

}  // namespace fourtran
