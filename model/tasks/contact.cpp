#include "model/tasks/contact.h"

#include <algorithm>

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

}  // namespace

Contacts::Contacts(const Scene& scene) {
  for (const SceneObject& object : scene.objects) solids_.emplace_back(object.geometry->meshes());
}

std::optional<std::string> Contacts::obstacle(const Scene& scene, const Solid& solid, const Pose& pose,
                                              std::optional<int> ignored) const {
  const std::optional<SupportPlane> table = movedPlane(scene.support, pose.inverse());
  const double height = table ? solid.heightOver(*table) : INFINITY;
  const auto touched = [&](const Point& shift) -> std::optional<std::string> {
    if (scene.support && height + scene.support->normal().dot(shift) < -1e-9) return "table";
    for (int index = 0; index < countOf(solids_); ++index) {
      const SceneObject& object = scene.objects[index];
      if (index != ignored && solids_[index].crosses(solid, object.pose.inverse() * poseOf(shift) * pose)) {
        return object.name;
      }
    }
    return {};
  };
  static const std::vector<Point> shifts = partingShifts();
  return std::ranges::all_of(shifts, [&](const Point& shift) { return touched(shift).has_value(); })
             ? touched(Point::Zero())
             : std::nullopt;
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
      if (hit && hit->along < first.along) first = {index, hit->along, std::abs(hit->normal.dot(local.linear().col(1)))};
    }
    return first;
  };
  const Touch left = touchFrom(1);
  const Touch right = touchFrom(-1);
  if (left.object < 0 || left.object != right.object) return {};
  return Grip{left.object, span * (1 - left.along - right.along),
              std::min(left.squareness, right.squareness) > std::cos(radians(30))};
}

}  // namespace fourtran
