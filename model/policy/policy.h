#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "model/field/action_field.h"
#include "model/scene/scene.h"
#include "model/scene/voxels.h"

namespace fourtran {

/// Values inside a policy, offered for display and for tracing where a symmetry breaks.
struct Stage {
  /// The cells that the positions lie in.
  Lattice lattice;
  std::vector<Point> positions;
  /// One row for each position.
  Rows<float> values;
  /// How a row transforms: it is a run of blocks of 2l+1 values, and a turn g multiplies each by D_l(g).
  /// Empty if the policy does not say.
  std::vector<int> blockDegrees;
};

/// A stage's place in the policy.
struct StageOutline {
  std::string name;
  /// Each branch is a chain from the observation. Branch 0 ends in the pick field, and the others in the place field.
  int branch = 0;
  /// What it is, in a sentence.
  std::string note;
  /// How long it took, if the policy says.
  std::optional<double> milliseconds;
  /// False if it is made only to be looked at, so that no law binds it.
  bool computed = true;
};

/// What a policy's numbers were worked out in, by PyTorch's names.
struct Arithmetic {
  std::string type = "float32";
  std::string device = "cpu";
};

/// A policy's reading of one observation. Pick and place share it, so the points are taken in only once.
class Percept {
 public:
  virtual ~Percept() = default;

  /// What the policy made of the points, if it says. This and `stage` may have to wait for another process.
  virtual std::optional<Voxels> voxels() const { return {}; }
  virtual std::shared_ptr<const ActionField> pickField() const = 0;
  /// The field of the place that follows the gripper pose `pick`, or null if the policy only picks, or sees nowhere to
  /// place.
  virtual std::shared_ptr<const ActionField> placeField(const Pose& pick) const = 0;
  /// In a few words.
  virtual std::string whyNoPlace() const = 0;

  /// The points that the policy takes to move with `pick`. Empty if it does not say.
  virtual std::vector<Point> heldPoints(const Pose& /*pick*/) const { return {}; }
  /// False if its place field is a recording, which belongs to one pick.
  virtual bool placesAfterAnyPick() const { return true; }

  /// For taking in the points, if the policy says.
  virtual std::optional<double> inputMilliseconds() const { return {}; }
  virtual Arithmetic arithmetic() const { return {}; }

  /// Within a branch, in the order in which they are computed.
  virtual std::vector<StageOutline> stages() const = 0;
  virtual Stage stage(int index, const Pose& pick) const = 0;

  /// Whether it would rather not pick like this, if another pick is about as likely.
  virtual bool avoids(const Pose& /*pick*/) const { return false; }
};

/// Turns an observation into action fields. It has no memory, and may be called from several threads.
class Policy {
 public:
  virtual ~Policy() = default;

  /// The rotations under which it claims to be equivariant.
  virtual const RotationGroup& symmetry() const = 0;
  /// Whether it takes in a top-down height map, and acts in the plane.
  virtual bool seesFromAbove() const { return false; }

  /// Whether its grid is the observation's lattice, wherever that is. If not, it keeps a grid of its own.
  virtual bool followsLattice() const { return false; }
  /// How finely its actions are placed; nothing if that is its fields' own voxels and bins.
  virtual std::optional<PoseGap> actionResolution() const { return {}; }
  /// Throws InputError if the observation is of no use to it, and Cancelled when stopped. So may the percept's
  /// methods, which keep to the same token.
  virtual std::unique_ptr<const Percept> perceive(const Observation& observation, std::stop_token stop) const = 0;
  /// The same without TF32, whose rounding on a GPU would look like a broken symmetry.
  virtual std::unique_ptr<const Percept> perceivePrecisely(const Observation& observation, std::stop_token stop) const {
    return perceive(observation, std::move(stop));
  }
};

/// The four cameras' points lie too far apart for a height map, so a policy that takes one is given the map itself.
inline Sensing sensingFor(const Policy& policy, Sensing given) {
  return policy.seesFromAbove() && given == Sensing::Cameras ? Sensing::TopDown : given;
}

inline Observation observeFor(const Policy& policy, Scene scene) {
  scene.sensing = sensingFor(policy, scene.sensing);
  return observe(scene);
}

}  // namespace fourtran
