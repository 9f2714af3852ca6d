#include "model/symmetry/equal_actions.h"

#include "model/field/ascent.h"

namespace fourtran {

PoseGap gapToEqualAction(const Choice& choice, const Pose& gripper, double nats, const PoseGap& unit) {
  const ActionField& field = *choice.field;
  std::vector<Action> candidates = choice.peaks;
  // On two levels, the leaders' scores are the coarse one's.
  if (choice.heat.lattice == field.lattice(Level::Fine))
    std::ranges::copy(choice.heat.leaders, std::back_inserter(candidates));

  const Pose own = gripper * field.gripperOffset().inverse();
  Action here{own.translation(), own.linear()};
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
