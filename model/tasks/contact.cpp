#include "model/tasks/contact.h"

#include <algorithm>
#include <format>

#include "model/scene/hand.h"

namespace fourtran {
namespace {

/// A grid of 1 mm within the allowed depth, shortest first.
std::vector<Point> partingShifts() {
  const Lattice grid{.size = Cell::Constant(7), .spacing = kMostPenetration / 3};
  std::vector<Point> shifts;
  for (int cell = 0; cell < grid.cellCount(); ++cell) {
    const Point shift = grid.centreOf(grid.cellOf(cell));
    if (shift.norm() < kMostPenetration + 1e-9) shifts.push_back(shift);
  }
  std::ranges::stable_sort(shifts, {}, [](const Point& shift) { return shift.squaredNorm(); });
  return shifts;
}

Solid handSolid(double opening) {
  return Solid(std::array{handMesh(opening)});
}

std::string quoted(const SceneObject& object) {
  return "“" + object.name + "”";
}

}  // namespace

double openingAt(const SceneObject& object, const Pose& grasp) {
  return openingFor(object.geometry->surface().points, object.pose.inverse() * grasp);
}

Contacts::Contacts(const Scene& scene) {
  for (const SceneObject& object : scene.objects) solids_.emplace_back(object.geometry->meshes());
}

std::optional<std::string> Contacts::touched(const Scene& scene, const Solid& solid, const Pose& pose,
                                             std::optional<int> ignored) const {
  if (const auto table = movedPlane(scene.support, pose.inverse()); table && solid.heightOver(*table) < -1e-9) {
    return "the table";
  }
  for (int index = 0; index < countOf(solids_); ++index) {
    const SceneObject& object = scene.objects[index];
    if (index != ignored && solids_[index].crosses(solid, object.pose.inverse() * pose)) return quoted(object);
  }
  return {};
}

std::optional<std::string> Contacts::obstacle(const Scene& scene, const Solid& solid, const Pose& pose,
                                              std::optional<int> ignored) const {
  static const std::vector<Point> shifts = partingShifts();
  const auto parts = [&](const Point& shift) { return !touched(scene, solid, poseOf(shift) * pose, ignored); };
  return std::ranges::any_of(shifts, parts) ? std::nullopt : touched(scene, solid, pose, ignored);
}

std::optional<Contacts::Grip> Contacts::close(const Scene& scene, const Pose& gripper, double opening) const {
  struct Touch {
    int object = -1;
    double along = INFINITY;
    double squareness = 0;
  };
  // A finger that starts a little inside its object still has it to close on.
  const double span = opening + 2 * kMostPenetration;
  const auto touchFrom = [&](double side) {
    Touch first;
    for (int index = 0; index < countOf(solids_); ++index) {
      const Pose local = scene.objects[index].pose.inverse() * gripper;
      const Point half(0, side * span / 2, 0);
      const auto hit = solids_[index].firstHit(local * half, local * Point(-half));
      if (hit && hit->along < first.along)
        first = {index, hit->along, std::abs(hit->normal.dot(local.linear().col(1)))};
    }
    return first;
  };
  const Touch left = touchFrom(1);
  const Touch right = touchFrom(-1);
  if (left.object < 0 || left.object != right.object) return {};
  return Grip{left.object, span * (1 - left.along - right.along), span * (right.along - left.along) / 2,
              std::min(left.squareness, right.squareness)};
}

std::optional<int> Contacts::objectUnder(const Scene& scene, const Pose& gripper) const {
  std::optional<int> highest;
  double least = INFINITY;
  for (int object = 0; object < countOf(solids_); ++object) {
    const Pose local = scene.objects[object].pose.inverse() * poseOf(gripper.translation());
    const auto hit = solids_[object].firstHit(local * Point::UnitZ(), local * Point(-Point::UnitZ()));
    if (hit && hit->along < least) highest = object, least = hit->along;
  }
  return highest;
}

std::string Contacts::pickFailure(const Scene& scene, int object, const Pose& pick, double opening) const {
  const std::optional<Grip> grip = close(scene, pick, opening);
  if (grip && grip->object != object) return "the fingers close on " + quoted(scene.objects[grip->object]);
  if (const auto hit = obstacle(scene, handSolid(opening), pick))
    return std::format("the hand hits {} as it picks", *hit);
  return !grip ? "the fingers close on nothing" : !grip->firm() ? "the fingers would slip" : "";
}

std::string Contacts::placeFailure(const Scene& scene, int object, const PickAndPlace& action, double opening) const {
  const SceneObject& held = scene.objects[object];
  if (const auto hit = obstacle(scene, solids_[object], action.place * action.pick.inverse() * held.pose, object)) {
    return std::format("{} sinks into {}", quoted(held), *hit);
  }
  const Grip grip = close(scene, action.pick, opening).value_or(Grip{.opening = opening});
  const auto hit = obstacle(scene, handSolid(grip.opening), action.place * poseOf({0, grip.offCentre, 0}), object);
  return hit ? std::format("the hand hits {} as it places", *hit) : "";
}

}  // namespace fourtran
