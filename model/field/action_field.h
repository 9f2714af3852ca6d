#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "model/group/rotation_group.h"
#include "model/scene/array_layout.h"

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
  /// log ∫ exp f(x, R) dR, under the Haar measure of total 1. NaN if the position holds NaN or infinity.
  float logMarginal = 0;
  float bestScore = 0;
  int bestRotation = 0;
  /// Set by continuous fields.
  float meanScore = 0;
};

/// Makes NaN of the summary of each row that holds NaN or infinity, once it is multiplied by `gain`.
void markNotFinite(const Rows<float>& rows, RotationSummary* summaries, float gain = 1);

/// The score of what a policy rules out. It is finite, so that sums and differences of scores stay numbers.
constexpr float kImpossible = -1e30F;

/// Whether `score` is such a one, though it may have been scaled.
constexpr bool isImpossible(double score) {
  return score < -1e20;
}

/// Where a field puts its probability: the marginal over rotations at every cell of one level.
struct Heat {
  enum class Status : std::uint8_t { Known, RuledOut, NotEvaluated, NotFinite };

  Lattice lattice;
  /// log p(cell), by the lattice's index. The probabilities sum to 1.
  std::vector<float> logProbability;
  /// The best grid rotation at each of the best-scoring cells, best first.
  std::vector<Action> leaders;
  /// The same at the cells that would score best if the grid had missed the top of a narrow peak.
  std::vector<Action> suspects;
  /// Cells below this logarithm were not reported one by one, and share what is left equally.
  float listedAbove = kImpossible;
  /// The cells that hold NaN or infinity, in rising order. They count as having no probability.
  std::vector<int> notFinite;
  /// log Σ ∫ exp f(x, R) dR over the cells, for a continuous field.
  double logTotal = 0;
  /// Whether some cells that matter have peaks too narrow for the grid that they were summed over.
  bool estimated = false;
  /// By cell, or empty: whether it is so unlikely that only the field's draft was summed there. Whatever shows a single
  /// cell's number asks `logProbabilitiesOf`.
  std::vector<bool> drafted;

  int cellAt(const Point& position) const { return lattice.indexOf(lattice.nearestCell(position)); }
  Status statusOf(int cell) const;
  bool isDrafted(int cell) const { return !drafted.empty() && drafted[cell]; }
  /// The probability of the cell that holds `position`.
  double probabilityAt(const Point& position) const;
  /// Makes the probabilities sum to 1.
  void normalise();
};

/// Scores f(x, R) of positions and rotations, with p(x, R) ∝ exp f(x, R) against volume times Haar measure.
/// Every view, search and check is written against this. It is immutable, and may be read from several threads.
class ActionField {
 public:
  virtual ~ActionField() = default;

  virtual const RotationGroup& group() const = 0;
  virtual Lattice lattice(Level level) const = 0;
  /// The fine level as its users index it.
  virtual ArrayLayout layout() const { return {lattice(Level::Fine)}; }

  /// What stands behind it, in a few words.
  virtual std::string description() const = 0;

  /// Whether scores between grid rotations mean anything, so that an orientation can be refined.
  virtual bool continuous() const = 0;

  /// Whether scores between cells' centres are more than an interpolation, so that a position can be refined.
  virtual bool resolvesPosition() const { return continuous(); }

  /// One row for each position, one column for each rotation.
  virtual Rows<float> scores(Level level, Points positions, Rotations rotations) const = 0;

  /// The gripper's pose is (x, R) · gripperOffset. It is the identity where (x, R) is that pose already.
  virtual Pose gripperOffset() const { return Pose::Identity(); }
  /// In the plane it is also raised, onto what is there.
  Pose gripperPose(const Action& action) const;
  /// The action that has this gripper pose, without its score.
  Action actionOf(const Pose& gripper) const;
  Point positionOf(const Pose& gripper) const { return actionOf(gripper).position; }

  /// For a planar field that knows its height map: how high above the plane the map is at a position, and how high
  /// the gripper or what it holds comes to rest.
  virtual double heightAt(const Point& /*position*/) const { return 0; }
  virtual double restingHeight(const Action& /*action*/) const { return 0; }

  /// Whether p(R | x) is the same at every position.
  virtual bool sharesRotations() const { return false; }

  /// Indices of the cells where f may differ from zero. By default, all of them.
  virtual std::vector<int> support(Level level) const;
  /// The rotations to sum over, about 60° / side apart. A field of bins gives its bins, whatever the side.
  virtual const RotationGrid& grid(int side) const = 0;
  /// The side that its heat is first summed over.
  virtual int heatSide() const { return 2; }

  /// Its heat, if it has a better way to that than a sum at every cell.
  virtual std::optional<Heat> ownHeat() const { return {}; }
  /// A cheaper field that is near enough to this one to tell which cells matter; null if there is none.
  virtual std::unique_ptr<const ActionField> draft() const { return nullptr; }

  /// `scores` at one position, for each rotation of `grid(side)`.
  virtual Eigen::VectorXf scoresOnGrid(Level level, const Point& position, int side) const;
  /// Sums over `grid(side)` at each position.
  virtual std::vector<RotationSummary> summarise(Level level, Points positions, int side) const;
};

}  // namespace fourtran
