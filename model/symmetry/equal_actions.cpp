#include "model/symmetry/equal_actions.h"

#include "model/base/random.h"
#include "model/field/ascent.h"

namespace fourtran {

namespace {

/// A sample of the poses within `reach` of `here`, with their scores. A live model sends too few of its leaders to rely
/// on.
std::vector<Action> actionsAround(const ActionField& field, const Action& here, const PoseGap& reach) {
  const Lattice lattice = field.lattice(Level::Fine);
  const Lattice block{.size = Cell::Constant(5)};
  std::vector<Point> positions;
  for (int index = 0; index < block.cellCount(); ++index) {
    const Cell cell = lattice.nearestCell(here.position) + block.cellOf(index) - Cell::Constant(2);
    if (lattice.contains(cell) && (lattice.centreOf(cell) - here.position).norm() <= reach.metres)
      positions.push_back(lattice.centreOf(cell));
  }
  if (positions.empty()) return {};
  Random random(0);
  std::vector rotations(32, here.rotation);
  for (int index = 1; index < countOf(rotations); ++index) {
    Eigen::Vector3d axis = Eigen::Vector3d::Zero();
    for (const int along : field.group().turnAxes()) axis[along] = random.normal();
    rotations[index] =
        rotationFromVector(reach.radians * index / countOf(rotations) * axis.normalized()) * here.rotation;
  }
  const Rows<float> scores = field.scores(Level::Fine, positions, rotations);
  std::vector<Action> actions;
  for (int row = 0; row < scores.rows(); ++row) {
    for (int column = 0; column < scores.cols(); ++column)
      actions.push_back({positions[row], rotations[column], scores(row, column)});
  }
  return actions;
}

}  // namespace

PoseGap gapToEqualAction(const Choice& choice, const Pose& gripper, double nats, const PoseGap& unit) {
  const ActionField& field = *choice.field;
  std::vector<Action> candidates = choice.peaks;
  // On two levels, the leaders' scores are the coarse one's.
  if (choice.heat.lattice == field.lattice(Level::Fine))
    std::ranges::copy(choice.heat.leaders, std::back_inserter(candidates));

  Action here = field.actionOf(gripper);
  if (!field.resolvesPosition()) std::ranges::copy(actionsAround(field, here, unit), std::back_inserter(candidates));
  if (field.lattice(Level::Fine).depthOf(here.position) >= 0) {
    here.score = field.scores(Level::Fine, {&here.position, 1}, {&here.rotation, 1})(0, 0);
    candidates.push_back(here);
    if (field.continuous()) {
      // Every step counts, since on a ring of equal answers the climb may slide a long way.
      Ascent ascent(field, here);
      for (int step = 0; step < 8; ++step) {
        ascent.climb(1);
        candidates.push_back(ascent.action());
      }
    }
  }
  PoseGap nearest = gapBetween(gripper, field.gripperPose(choice.best()));
  for (const Action& candidate : candidates) {
    const PoseGap gap = gapBetween(gripper, field.gripperPose(candidate));
    if (candidate.score >= choice.best().score - nats && gap.over(unit) < nearest.over(unit)) nearest = gap;
  }
  return nearest;
}

}  // namespace fourtran
