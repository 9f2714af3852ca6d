#include "model/teach/draft.h"

#include <ranges>

#include "model/group/rotation_group.h"
#include "model/scene/height_map.h"
#include "model/symmetry/part.h"

namespace fourtran {
namespace {

std::vector<Part> partsOf(const Scene& scene) {
  std::vector<Part> parts;
  parts.reserve(scene.objects.size());
  for (const SceneObject& object : scene.objects) parts.push_back(Part::of(object, scene.support));
  return parts;
}

/// Turned about z alone, and raised by what is under it, as a planar policy would leave it.
Pose setDown(Scene scene, int index, const Pose& pose) {
  const SceneObject object = scene.objects[index];
  scene.objects.erase(scene.objects.begin() + index);
  scene.sensing = Sensing::Whole;
  const Point shift = pose * object.geometry->bounds().center() - object.centre();
  const Pose slid =
      poseOf(RotationGroup::so2().shiftPart(shift)) *
      turnAbout(object.centre(), RotationGroup::so2().nearestTo(pose.linear() * object.pose.linear().transpose())) *
      object.pose;
  const Relief rest(pixelise({observe(scene).cloud(), scene.lattice, scene.support}, kPixelMetres));
  return poseOf({0, 0, rest.heightUnder(object.geometry->surface().points, slid)}) * slid;
}

}  // namespace

Draft Draft::of(const Scene& scene, const PickAndPlace& action, bool planar) {
  const int object = nearestPart(partsOf(scene), action.pick.translation());
  const Draft grasped{object, scene.objects[object].pose.inverse() * action.pick, 0, {}, planar};
  return grasped.placedAt(scene, action.place * grasped.grasp.inverse());
}

Draft Draft::placedAt(const Scene& scene, const Pose& wanted) const {
  const Pose pose = planar ? setDown(scene, object, wanted) : wanted;
  const std::vector<Part> parts = partsOf(scene);
  const Pose motion = pose * scene.objects[object].pose.inverse();
  const int nearest = std::ranges::min(std::views::iota(0, countOf(parts)), {}, [&](int other) {
    return other == object ? INFINITY : parts[other].distanceTo(parts[object], motion);
  });
  return {object, grasp, nearest, scene.objects[nearest].pose.inverse() * pose, planar};
}

}  // namespace fourtran
