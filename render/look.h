#pragma once

#include "model/io/json_fields.h"
#include "render/viewpoint.h"

namespace fourtran {

/// How a scene is being looked at, as a session keeps it.
struct Look {
  /// With none, it frames the scene.
  std::optional<Viewpoint> camera;
  Phase phase = Phase::Pick;
  std::optional<int> object;
  std::optional<Point> voxel;
  bool lab = false;
  Layers layers;
  Lens lens;

  /// Every key is optional. Throws InputError.
  static Look parse(const Json& json, const Scene& scene);
  Json json() const;
};

}  // namespace fourtran
