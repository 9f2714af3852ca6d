#include "render/record_layer.h"

#include "model/scene/loft.h"

namespace fourtran {
namespace {

/// The middle lines of a fork: two fingers, the bar that joins them, and the wrist.
std::array<Point, 8> forkLines(double halfWidth, double depth) {
  return {Point(0, -halfWidth, 0.01),  Point(0, -halfWidth, -depth), Point(0, halfWidth, 0.01),
          Point(0, halfWidth, -depth), Point(0, -halfWidth, -depth), Point(0, halfWidth, -depth),
          Point(0, 0, -depth),         Point(0, 0, -0.125)};
}

}  // namespace

Mesh forkMesh() {
  const Point half = Point::Constant(0.0026);
  const auto ends = forkLines(0.036, 0.072);
  Loft fork;
  for (std::size_t line = 0; line < ends.size(); line += 2) {
    fork.box(ends[line].cwiseMin(ends[line + 1]) - half, ends[line].cwiseMax(ends[line + 1]) + half, Color::Ones());
  }
  return fork.mesh();
}

Record worldRecord(const Scene& scene) {
  for (const SceneObject& object : scene.objects) {
    Record record = object.record;
    bool any = false;
    for (std::optional<Pose>* pose : {&record.pick, &record.place, &record.executedPick, &record.executedPlace}) {
      if (*pose) *pose = object.pose * **pose;
      any = any || pose->has_value();
    }
    if (any) return record;
  }
  return {};
}

RecordLayer::RecordLayer(vtkRenderer* renderer)
    : pick_(renderer, Finish::Glowing, forkMesh()), place_(pick_, Finish::Glowing), executed_(renderer, Finish::Flat) {}

void RecordLayer::show(const Picture& picture) {
  const Record record = picture.layers.recorded ? worldRecord(picture.scene) : Record();
  for (const auto& [prop, pose] : {std::pair{&pick_, record.pick}, {&place_, record.place}}) {
    prop->setVisible(pose.has_value());
    prop->setPose(pose.value_or(Pose::Identity()));
    prop->setColor(picture.demonstrationColor(prop == &pick_ ? Phase::Pick : Phase::Place));
  }
  std::vector<Point> ends;
  for (const std::optional<Pose>& pose : {record.executedPick, record.executedPlace}) {
    if (!pose) continue;
    const Pose& executed = *pose;
    for (const Point& end : forkLines(0.046, 0.084)) ends.push_back(executed * end);
  }
  executed_.setVisible(!ends.empty());
  if (!ends.empty()) executed_.setLines(ends, 2);
  executed_.setColor(toColor(picture.theme.executed));
}

}  // namespace fourtran
