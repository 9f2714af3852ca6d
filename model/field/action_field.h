#pragma once

#include <array>
#include <cstdint>

#include "model/group/rotation_group.h"
#include "model/scene/lattice.h"

namespace fourtran {

/// Heat and the start of a search use the coarse level; the answer comes from the fine one. A field with a single
/// level gives the same for both.
enum class Level : std::uint8_t { Coarse, Fine };
constexpr std::array kLevels{Level::Coarse, Level::Fine};

/// A point (x, R) of a field's domain, and the field's value there.
struct Action {
  Point position = Point::Zero();
  Rotation rotation = Rotation::Identity();
  double score = 0;

  Pose pose() const { return poseOf(position, rotation); }
};

/// What one position's scores over a grid of rotations come to.
struct RotationSummary {
  /// log ∫ exp f(x, R) dR, under the Haar measure of total 1.
  float logMarginal = 0;
  float bestScore = 0;
  int bestRotation = 0;
};

/// Scores f(x, R) of positions and rotations, with p(x, R) ∝ exp f(x, R) against volume times Haar measure.
/// Every view, search and check is written against this. It is immutable, and may be read from several threads.
class ActionField {
 public:
  virtual ~ActionField() = default;

  virtual const RotationGroup& group() const = 0;
  virtual Lattice lattice(Level level) const = 0;
  /// Whether scores between cells and between grid rotations mean anything, so that a pose can be refined.
  virtual bool continuous() const = 0;
  /// One row for each position, one column for each rotation.
  virtual Rows<float> scores(Level level, Points positions, Rotations rotations) const = 0;

  /// The gripper's pose is (x, R) · gripperOffset. It is the identity where (x, R) is that pose already.
  virtual Pose gripperOffset() const { return Pose::Identity(); }
  Pose gripperPose(const Action& action) const { return action.pose() * gripperOffset(); }

  /// Indices of the cells where f may differ from zero. By default, all of them.
  virtual std::vector<int> support(Level level) const;
  /// The rotations to sum over, about 60° / side apart. A field of bins gives its bins, whatever the side.
  virtual const RotationGrid& grid(int side) const = 0;
  /// `scores` at one position, for R · `right` with each R of `grid(side)`.
  virtual Eigen::VectorXf scoresOnGrid(Level level, const Point& position, int side, const Rotation& right) const;
  /// Sums over `grid(side)` at each position.
  virtual std::vector<RotationSummary> summarise(Level level, Points positions, int side) const;
};

}  // namespace fourtran
