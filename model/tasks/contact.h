#pragma once

#include "model/scene/scene.h"
#include "model/scene/solid.h"
#include "model/tasks/verdict.h"

namespace fourtran {

/// Two things interpenetrate too far if no shift of this length parts them.
constexpr double kMostPenetration = 0.003;

/// The opening with which the hand approaches this grasp of the object, which is given in the world.
double openingAt(const SceneObject& object, const Pose& grasp);

/// What touches what in a scene. It keeps the shapes; the poses are those of the scene that each call is given.
class Contacts {
 public:
  struct Grip {
    int object = 0;
    /// The opening at which the fingers hold it.
    double opening = 0;
    /// Of the middle between the two faces, along the gripper's y.
    double offCentre = 0;
    /// The cosine between the closing axis and the more slanted face's normal.
    double squareness = 0;

    /// Whether both faces are within the friction cone.
    bool firm() const { return squareness > std::cos(radians(30)); }
  };

  explicit Contacts(const Scene& scene);

  const Solid& solidOf(int object) const { return solids_[object]; }

  /// What `solid` touches at `pose`, for a sentence: the table, or an object other than `ignored`.
  std::optional<std::string> touched(const Scene& scene, const Solid& solid, const Pose& pose,
                                     std::optional<int> ignored = {}) const;

  /// What the fingers meet as they close from `opening`. Nothing unless both meet the same object.
  std::optional<Grip> close(const Scene& scene, const Pose& gripper, double opening) const;

  /// The highest object that is straight above or below the gripper, if there is any.
  std::optional<int> objectUnder(const Scene& scene, const Pose& gripper) const;

  /// These give the first thing that goes wrong as a clause, or nothing. `opening` is the hand's as it approaches.
  std::string pickFailure(const Scene& scene, int object, const Pose& pick, double opening) const;
  std::string placeFailure(const Scene& scene, int object, const PickAndPlace& action, double opening) const;

 private:
  /// What it touches, if it sinks in too far.
  std::optional<std::string> obstacle(const Scene& scene, const Solid& solid, const Pose& pose,
                                      std::optional<int> ignored = {}) const;

  std::vector<Solid> solids_;
};

}  // namespace fourtran
