#include "render/picture.h"

namespace fourtran {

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
