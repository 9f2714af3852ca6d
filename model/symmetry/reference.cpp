#include "model/symmetry/reference.h"

#include <set>
#include "model/base/error.h"
#include "model/symmetry/equal_actions.h"

namespace fourtran {
namespace {

constexpr ActionGap kNoAnswer{{INFINITY, kPi}, {INFINITY, kPi}};

bool isSameMotion(const Pose& a, const Pose& b) {
  return gapBetween(a, b).within({1e-9, 1e-9});
}

}  // namespace

Decision decidePrecisely(const Policy& policy, const Observation& observation, const std::stop_token& stop) {
  return decide(policy.perceivePrecisely(observation, stop), stop);
}

Reference::Reference(const Policy& policy, Decision decision, std::vector<Part> parts, const ChosenTolerances& chosen)
    : decision_(std::move(decision)), parts_(std::move(parts)) {
  if (parts_.empty()) throw NoAction("there is nothing in the scene to move");
  tolerances_ = chosen.over(
      Tolerances::of(policy, decision_, parts_[nearestPart(parts_, decision_.pick.gripper().translation())]));
  const auto isFlat = [](const Side& side) { return side.field && side.field->isFlat(); };
  sides_[0] = sideOf(decision_.pick);
  if (isFlat(sides_[0])) throw NoAction("the pick field is flat, and any law holds for a flat field");
  if (decision_.place) sides_[1] = sideOf(*decision_.place);
  places_ = decision_.place && !isFlat(sides_[1]);
  if (!places_) sides_[1] = {sides_[0].carrier};
}

Reference Reference::of(const Policy& policy, Decision decision, const Scene& scene, const ChosenTolerances& chosen) {
  std::vector<Part> parts;
  parts.reserve(scene.objects.size());
  for (const SceneObject& object : scene.objects) parts.push_back(Part::of(object, scene.support));
  return {policy, std::move(decision), std::move(parts), chosen};
}

Reference::Side Reference::sideOf(const Choice& choice) const {
  constexpr double kModeNats = 3;
  Side side{nearestPart(parts_, choice.gripper().translation())};
  if (isBarePoses(*choice.field)) return side;
  std::vector<Action> modes;
  for (const Action& peak : choice.peaks | std::views::take(4)) {
    const bool onCarrier = nearestPart(parts_, choice.field->gripperPose(peak).translation()) == side.carrier;
    if (onCarrier && peak.score >= choice.best().score - kModeNats) modes.push_back(peak);
  }
  side.heightNats = choice.best().score - side.field.emplace(choice, modes).background();
  return side;
}

const ProbedField* Reference::probed(Phase phase) const {
  const std::optional<ProbedField>& field = sides_.at(static_cast<int>(phase)).field;
  return field ? &*field : nullptr;
}

Outcome Reference::circumstances(std::span<const Pose> motions, const Lattice& after) const {
  const Lattice before = decision_.pick.field->lattice(Level::Fine);
  Outcome outcome{.g1 = motions[carrier(Phase::Pick)], .g2 = motions[carrier(Phase::Place)], .onLattice = true};
  for (const int own : std::set{carrier(Phase::Pick), carrier(Phase::Place)}) {
    const Part& part = parts_[own];
    outcome.onLattice = outcome.onLattice && before.mapsOnto(after, motions[own]);
    outcome.resampling = std::max(outcome.resampling, part.resamplingError(before, motions[own], after));
    outcome.shareLost = std::max(outcome.shareLost, part.shareLost(before, motions[own], after));
    for (int other = 0; other < countOf(parts_); ++other) {
      if (isSameMotion(motions[own], motions[other])) continue;
      const double apart = std::min(part.distanceTo(parts_[other], Pose::Identity()),
                                    part.distanceTo(parts_[other], motions[own].inverse() * motions[other]));
      if (apart < outcome.contextMetres.value_or(kContextVoxels * before.spacing)) outcome.contextMetres = apart;
    }
  }
  return outcome;
}

bool Reference::isJump(const PoseGap& gap) const {
  // Anything less is a peak that has shifted, which a nearby point of the same peak must not excuse.
  return !gap.within(tolerances_.median.atLeast(Tolerances().tail));
}

void Reference::allowForJump(Phase phase, const Pose& gripper, std::span<const Pose> motions, const Outcome& outcome,
                             ActionGap& gap) const {
  const std::optional<FieldDifference>& field = outcome.fields.at(static_cast<int>(phase));
  // Two peaks are equal if the field's error, as far as that is tolerated, could put them in either order.
  const double nats = 0.1 + (field ? std::fmin(2 * field->aroundModes, tolerances_.field) *
                                         sides_.at(static_cast<int>(phase)).heightNats
                                   : 0);
  // It may have jumped to another part, which has a motion of its own.
  const Pose back = motions[nearestPart(parts_, gripper.translation(), motions)].inverse() * gripper;
  const PoseGap fair = gapToEqualAction(*decision_.choice(phase), back, nats, tolerances_.tail);
  gap.jumped = fair.within(tolerances_.tail) && fair.over(tolerances_.tail) < 0.99 * gap.raw.over(tolerances_.tail);
  if (gap.jumped) gap.fair = fair;
}

void Reference::compareField(Phase phase, const ActionField& moved, std::span<const Pose> motions,
                             Outcome& outcome) const {
  const ProbedField* field = probed(phase);
  if (field == nullptr) return;
  const bool asOne = std::ranges::all_of(motions, [&](const Pose& motion) { return isSameMotion(motion, motions[0]); });
  FieldDifference difference =
      field->differenceFrom(moved, field->lawFor(moved, motions[carrier(phase)]),
                            asOne ? ProbedField::Extent::Everywhere : ProbedField::Extent::AroundModes);
  // Where positions are resolved, a place field's are relative to a centre that the policy finds for itself.
  outcome.onLattice = outcome.onLattice && (difference.onLattice || moved.resolvesPosition());
  outcome.fields.at(static_cast<int>(phase)) = std::move(difference);
}

void Reference::comparePlace(const Decision& moved, std::span<const Pose> motions, Outcome& outcome,
                             const std::stop_token& stop) const {
  const Pose expectedPick = outcome.g1 * decision_.pick.gripper();
  const bool samePick = isSameMotion(moved.pick.gripper(), expectedPick);
  const auto field = samePick && moved.place ? moved.place->field : moved.percept->placeField(expectedPick);
  if (field) compareField(Phase::Place, *field, motions, outcome);

  ActionGap& gap = outcome.motion.emplace(kNoAnswer);
  if (moved.place) {
    gap.raw = gap.fair =
        gapBetween(moved.motion() * expectedPick, outcome.g2 * decision_.motion() * decision_.pick.gripper());
  }
  if (!isJump(gap.raw) || !field) return;
  // After another pick, another motion may be right. So the place is judged after the predicted one.
  const Decision after = samePick ? moved : withPick(moved, expectedPick, stop);
  if (after.place) allowForJump(Phase::Place, after.place->gripper(), motions, outcome, gap);
}

Outcome Reference::compare(const Decision& moved, std::span<const Pose> motions, const std::stop_token& stop) const {
  const ActionField& field = *moved.pick.field;
  Outcome outcome = circumstances(motions, field.lattice(Level::Fine));
  // Bare poses have no grid to leave.
  if (isBarePoses(field)) outcome.shareLost = 0;
  ActionGap& gap = outcome.pick;
  gap.raw = gap.fair = gapBetween(moved.pick.gripper(), outcome.g1 * decision_.pick.gripper());
  compareField(Phase::Pick, field, motions, outcome);
  if (isJump(gap.raw)) allowForJump(Phase::Pick, moved.pick.gripper(), motions, outcome, gap);
  if (places_) comparePlace(moved, motions, outcome, stop);
  return outcome;
}

Outcome Reference::run(const Policy& policy, const Observation& moved, std::span<const Pose> motions,
                       const std::stop_token& stop) const {
  try {
    return compare(decidePrecisely(policy, moved, stop), motions, stop);
  } catch (const NoAction& refusal) {
    Outcome outcome =
        circumstances(motions, policy.followsLattice() ? moved.lattice() : decision_.pick.field->lattice(Level::Fine));
    outcome.pick = kNoAnswer;
    outcome.problem = refusal.what();
    return outcome;
  }
}

}  // namespace fourtran
