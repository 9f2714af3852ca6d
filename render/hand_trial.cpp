#include "render/hand_trial.h"

#include "model/symmetry/carried_choice.h"
#include "model/symmetry/posing.h"
#include "render/plots/difference_map.h"
#include "render/plots/polar_plot.h"

namespace fourtran {

HandTrial HandTrial::of(std::shared_ptr<const Reference> reference, const Scene& pinned,
                        std::shared_ptr<const Answer> answer, const std::stop_token& stop) {
  Outcome outcome = reference->compare(answer->decision, motionsBetween(pinned, answer->scene), stop);
  outcome.viewChanged = changesView(pinned, answer->scene);
  auto predicted =
      std::make_shared<const Answer>(answer->scene, predictedDecision(*reference, outcome, answer->decision));
  if (reference->places() && !outcome.pick.raw.within(reference->tolerances().tail)) {
    Answer after = *answer;
    after.decision.place = withPick(answer->decision, predicted->decision.pick.gripper(), stop).place;
    answer = std::make_shared<const Answer>(std::move(after));
  }
  return {std::move(reference), std::move(outcome), std::move(answer), std::move(predicted)};
}

PlotRow HandTrial::maps(Phase phase, const Lens& lens, const std::optional<Point>& point) const {
  const Choice* expected = predicted->decision.choice(phase);
  if (expected == nullptr || actual->decision.choice(phase) == nullptr) return {};
  const Point at = point.value_or(expected->position());
  const VoxelPlots plots = VoxelPlots::of({{actual, phase, at, "f(g·x)"}, {predicted, phase, at, "g·f(x)"}}, lens,
                                          std::array{PlotKind::Map});
  PlotRow row = plots.rows.front();
  const RotationFunction first = functionAt(plots.spots[0], lens);
  const RotationFunction second = functionAt(plots.spots[1], lens);
  if (first.state() != RotationFunction::State::Finite || second.state() != RotationFunction::State::Finite) {
    row.push_back(std::make_shared<Remark>("Difference", "One of the two has no distribution at this voxel."));
  } else if (first.group().isPlanar()) {
    row.push_back(std::make_shared<PolarDifference>(first, second, plots.temperature));
  } else {
    row.push_back(std::make_shared<DifferenceMap>(first, second, plots.temperature, lens.rotations.axis));
  }
  return row;
}

std::array<std::optional<Pose>, 2> predictedPoses(const Reference& reference, const Scene& pinned, const Scene& scene) {
  const std::vector<Pose> motions = motionsBetween(pinned, scene);
  std::array<std::optional<Pose>, 2> poses;
  for (const Phase phase : kPhases) {
    const Choice* choice = phase == Phase::Pick || reference.places() ? reference.decision().choice(phase) : nullptr;
    if (choice != nullptr) poses.at(static_cast<int>(phase)) = motions[reference.carrier(phase)] * choice->gripper();
  }
  return poses;
}

}  // namespace fourtran
