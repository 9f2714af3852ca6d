#pragma once

#include "model/base/random.h"
#include "model/field/action_field.h"

namespace fourtran {

/// Values of one factor of a pose, drawn to stand for all of its values.
template <class Value>
struct Sampled {
  std::vector<Value> values;
  /// The log of the volume that each stands for: one over the density with which it was drawn.
  Eigen::ArrayXf logVolumes;
  /// From the label's, in metres or radians.
  Eigen::ArrayXf distances;
};

/// Every position paired with every rotation: an importance sample of all poses, densest around the label.
struct PoseSamples {
  Sampled<Point> positions;
  Sampled<Rotation> rotations;
  /// Poses nearer the label than this in both senses are not held against it.
  PoseGap clearlyWrong;
};

/// The first this many positions are within about a voxel of the label.
constexpr int kNearDraws = 48;

/// Draws around the label, around each of its rivals, loosely around each of `landmarks`, and over all rotations.
/// Lengths are multiplied by `scale`.
PoseSamples drawPoseSamples(const RotationGroup& group, const Action& label, std::span<const Action> rivals,
                            Points landmarks, Random& random, double scale = 1);

/// The best-scoring samples that are clearly wrong. Drawing around them again at the next visit walks each one uphill,
/// to the sharp false peaks that random samples miss.
std::vector<Action> findRivals(const PoseSamples& samples, const Rows<float>& scores, int most = 6);

}  // namespace fourtran
