#pragma once

#include "model/teach/draft.h"

namespace fourtran {

/// Help with a draft, from the scene's meshes.

/// A grasp near a point of the object's surface, which is given in the world: one that holds and hits nothing if there
/// is any, and from above as far as may be.
Draft graspNear(const Scene& scene, int object, const Point& point);

/// For a planar policy: straight down onto the point, closing across the shortest way through the object there.
Draft graspOnTop(const Scene& scene, int object, const Point& point);

/// With the goal moved straight down until the object touches something.
Draft lowered(const Scene& scene, const Draft& draft);

/// What the judge would hold against it, as a clause; empty if nothing, or if the object is a cloud.
std::string flawOf(const Scene& scene, const Draft& draft);

}  // namespace fourtran
