#include "render/picture.h"

#include "model/scene/hand.h"
#include "model/tasks/contact.h"

namespace fourtran {

std::optional<int> Answer::pickedMesh(double metres) const {
  std::optional<int> nearest;
  for (int index = 0; index < countOf(scene.objects); ++index) {
    const SceneObject& object = scene.objects[index];
    const Point grasp = object.pose.inverse() * decision.pick.gripper().translation();
    for (const Point& point : object.geometry->surface().points) {
      if ((point - grasp).squaredNorm() >= metres * metres) continue;
      metres = (point - grasp).norm();
      nearest = index;
    }
  }
  return nearest && scene.objects[*nearest].isCloud() ? std::nullopt : nearest;
}

double Answer::opening() const {
  const std::optional<int> object = pickedMesh();
  return object ? openingAt(scene.objects[*object], decision.pick.gripper()) : kNarrowestOpening;
}

Point Spot::centre(Level level) const {
  const Lattice lattice = choice().field->lattice(level);
  return lattice.centreOf(lattice.nearestCell(point));
}

Cell Spot::index() const {
  const ArrayLayout layout = choice().field->layout();
  return layout.indexOf(layout.lattice.nearestCell(point));
}

Pose Spot::gripperFor(const Rotation& orientation, Level level) const {
  const ActionField& field = *choice().field;
  const Lattice lattice = field.lattice(level);
  const bool holdsAction = lattice.nearestCell(point) == lattice.nearestCell(choice().position());
  return field.gripperPose(
      {holdsAction ? choice().position() : centre(level), orientation * field.gripperOffset().linear().transpose()});
}

std::vector<Spot> Picture::spots() const {
  const auto spotOf = [&](const std::shared_ptr<const Answer>& of, const std::string& name) {
    return Spot{of, phase, selectedVoxel.value_or(of->decision.choice(phase)->position()), name};
  };
  if (choice() == nullptr) return {};
  if (pinned) return {spotOf(answer, "A, " + policyName), *pinned};
  if (rival && rival->answer && rival->answer->decision.choice(phase) != nullptr) {
    return {spotOf(answer, "A, " + policyName), spotOf(rival->answer, "B, " + rival->name)};
  }
  return {spotOf(answer, {})};
}

HeatRange Picture::heatRange() const {
  const HeatSurvey* other = rival ? rival->findings.heat.get() : lab.findings.heat.get();
  const HeatSurvey& own = *findings.heat;
  return other != nullptr && other->options.measure == own.options.measure ? own.range.joined(other->range) : own.range;
}

Picture Picture::ofRival() const {
  Picture other = *this;
  if (Rival* second = other.rival ? &*other.rival : nullptr) {
    std::swap(other.policyName, second->name);
    std::swap(other.answer, second->answer);
    std::swap(other.problem, second->problem);
    std::swap(other.findings, second->findings);
  }
  other.voxels.reset();
  return other;
}

}  // namespace fourtran
