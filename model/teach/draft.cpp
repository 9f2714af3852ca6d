#include "model/teach/draft.h"

#include <ranges>

#include "model/symmetry/part.h"

namespace fourtran {
namespace {

std::vector<Part> partsOf(const Scene& scene) {
  std::vector<Part> parts;
  parts.reserve(scene.objects.size());
  for (const SceneObject& object : scene.objects) parts.push_back(Part::of(object, scene.support));
  return parts;
}

}  // namespace

Draft Draft::of(const Scene& scene, const PickAndPlace& action) {
  const int object = nearestPart(partsOf(scene), action.pick.translation());
  const Draft grasped{object, scene.objects[object].pose.inverse() * action.pick};
  return grasped.placedAt(scene, action.place * grasped.grasp.inverse());
}

Draft Draft::placedAt(const Scene& scene, const Pose& pose) const {
  const std::vector<Part> parts = partsOf(scene);
  const Pose motion = pose * scene.objects[object].pose.inverse();
  const int nearest = std::ranges::min(std::views::iota(0, countOf(parts)), {}, [&](int other) {
    return other == object ? INFINITY : parts[other].distanceTo(parts[object], motion);
  });
  return {object, grasp, nearest, scene.objects[nearest].pose.inverse() * pose};
}

}  // namespace fourtran
