#include "model/inspect/alternatives.h"

#include <ranges>

#include "model/field/rotation_function.h"
#include "model/field/search.h"
#include "model/inspect/modes.h"

namespace fourtran {
namespace {

/// The heat keeps one rotation for each cell, so other grasps at the same place have to be looked for.
std::vector<Action> otherModesAt(const ActionField& field, const Point& position, int count) {
  const RotationFunction function = RotationFunction::at(field, Level::Fine, position);
  std::vector<Action> actions;
  if (function.state() != RotationFunction::State::Finite) return actions;
  for (const Mode& mode : modesOf(function.sampled(function.legibleTemperature(), 4)) | std::views::take(count)) {
    const Rotation rotation = mode.gripper * field.gripperOffset().linear().transpose();
    actions.push_back({position, rotation, field.scores(Level::Fine, {&position, 1}, {&rotation, 1})(0, 0)});
  }
  return actions;
}

}  // namespace

std::vector<Alternative> alternativesOf(const Choice& choice, int count) {
  const ActionField& field = *choice.field;
  const PoseGap apart{2.5 * field.lattice(Level::Fine).spacing, radians(25)};
  std::vector<Action> actions{choice.best()};
  if (count > 1) {
    std::vector<Action> starts = distinctActions(choice.heat.leaders, apart, 6 * count);
    starts.insert(starts.end(), choice.peaks.begin(), choice.peaks.end());
    for (const Action& peak : distinctActions(choice.peaks, {apart.metres, kPi}, 3)) {
      std::ranges::copy(otherModesAt(field, peak.position, count), std::back_inserter(starts));
    }
    std::ranges::stable_sort(starts, std::greater(), &Action::score);
    std::ranges::copy_if(climbToPeaks(field, starts), std::back_inserter(actions),
                         [](const Action& action) { return !isImpossible(action.score); });
  }
  std::vector<Alternative> alternatives;
  for (const Action& action : distinctActions(actions, apart, count)) {
    alternatives.push_back({field.gripperPose(action), action.score - choice.best().score});
  }
  return alternatives;
}

}  // namespace fourtran
