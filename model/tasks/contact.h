#pragma once

#include "model/scene/scene.h"
#include "model/scene/solid.h"

namespace fourtran {

/// Two things interpenetrate too far if no shift of this length parts them.
constexpr double kMostPenetration = 0.003;

/// What touches what in a scene. It keeps the shapes; the poses are those of the scene that each call is given.
class Contacts {
 public:
  struct Grip {
    int object = 0;
    /// The opening at which the fingers hold it.
    double opening = 0;
    /// Whether both faces are within the friction cone, of 30°.
    bool firm = false;
  };

  explicit Contacts(const Scene& scene);

  const Solid& solidOf(int object) const { return solids_[object]; }

  /// The name of what `solid` at `pose` sinks too far into: the table, or an object other than `ignored`.
  std::optional<std::string> obstacle(const Scene& scene, const Solid& solid, const Pose& pose,
                                      std::optional<int> ignored = {}) const;

  /// What the fingers meet as they close from `opening`. Nothing unless both meet the same object.
  std::optional<Grip> close(const Scene& scene, const Pose& gripper, double opening) const;

 private:
  std::vector<Solid> solids_;
};

}  // namespace fourtran
