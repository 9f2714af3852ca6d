#include "model/inspect/label_check.h"

#include "model/field/rotation_function.h"

namespace fourtran {
namespace {

bool isNearEnough(const PoseGap& gap, const Choice& choice) {
  return gap.within({std::max(0.01, choice.field->lattice(Level::Fine).spacing), radians(10)});
}

void scoreLabel(LabelCheck& check, const Choice& choice, const Pose& gripper) {
  const ActionField& field = *choice.field;
  const Lattice lattice = field.lattice(Level::Fine);
  Point position = field.positionOf(gripper);
  if (!lattice.bounds().contains(position)) return;
  if (!field.resolvesPosition()) position = lattice.centreOf(lattice.nearestCell(position));
  const RotationFunction function = RotationFunction::at(field, Level::Fine, position);
  if (function.state() != RotationFunction::State::Finite) return;
  const RotationDistribution distribution = function.converged();
  const Rotation orientation = gripper.linear();
  const double score = function.scores({&orientation, 1})[0];
  check.scored = true;
  check.natsBelowBest = choice.best().score - score;
  check.density = std::exp(score - distribution.logTotal);
  check.likelierMass = distribution.massAbove(1.0001 * check.density);

  const Heat& heat = choice.heat;
  if (heat.statusOf(heat.cellAt(position)) == Heat::Status::NotEvaluated) return;
  const float own = heat.logProbability[heat.cellAt(position)];
  check.cellProbability = probabilityAt(field, heat, position);
  check.cellRank =
      1 + static_cast<int>(std::ranges::count_if(heat.logProbability, [&](float log) { return log > own; }));
}

}  // namespace

std::optional<Pose> demonstratedGripper(const Decision& decision, Phase phase, const Record& record) {
  if (phase == Phase::Pick) return record.pick;
  if (!record.place || !record.pick) return record.place;
  return *record.place * record.pick->inverse() * decision.pick.gripper();
}

std::optional<LabelCheck> LabelCheck::of(const Decision& decision, Phase phase, const Record& record) {
  constexpr double kSameScore = 0.05;
  const Choice* choice = decision.choice(phase);
  const std::optional<Pose> gripper = demonstratedGripper(decision, phase, record);
  if (choice == nullptr || !gripper) return {};
  LabelCheck check{.error = gapBetween(choice->field->gripperPose(choice->best()), *gripper)};
  const Pose swapped = *gripper * poseOf(Point::Zero(), turnZ(kPi));
  check.fingersSwapped = isNearEnough(gapBetween(choice->field->gripperPose(choice->best()), swapped), *choice);
  scoreLabel(check, *choice, *gripper);
  const bool pickMissed = phase == Phase::Place && record.pick &&
                          !isNearEnough(gapBetween(decision.pick.gripper(), *record.pick), decision.pick);
  check.verdict = isNearEnough(check.error, *choice)                  ? Verdict::Agrees
                  : check.scored && check.natsBelowBest < -kSameScore ? Verdict::SearchMissed
                  : pickMissed                                        ? Verdict::FollowsMissedPick
                                                                      : Verdict::NetworkMissed;
  return check;
}

}  // namespace fourtran
