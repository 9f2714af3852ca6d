#include "model/symmetry/stage_trace.h"

#include "model/base/error.h"

namespace fourtran {
namespace {

/// The input comes before any branch.
constexpr int kInputBranch = -1;

}  // namespace

StageTrace::StageTrace(const Policy& policy, const Staging& staging, const Reference& reference, std::stop_token stop)
    : policy_(policy), staging_(staging), reference_(reference), stop_(std::move(stop)) {
  const Decision& decision = reference.decision();
  const Run own{decision.percept, decision.pick.gripper()};
  const auto add = [&](Step step) {
    step.stage = stageOf(step, own);
    if (step.stage || (step.phase && reference.probed(*step.phase) != nullptr)) steps_.push_back(std::move(step));
  };
  add({.name = "input", .branch = kInputBranch});
  for (const Phase phase : kPhases) {
    for (const StageOutline& outline : decision.percept->stages()) {
      if (outline.computed && (outline.branch == 0) == (phase == Phase::Pick))
        add({.name = outline.name, .branch = outline.branch});
    }
    add({.name = std::string(nameOf(phase)) + " field", .phase = phase});
  }
}

StageTrace::Run StageTrace::run(const Pose& motion) const {
  Run run{policy_.perceivePrecisely(staging_.observed({&motion, 1}), stop_),
          motion * reference_.decision().pick.gripper()};
  run.fields = {run.percept->pickField(), reference_.decision().place ? run.percept->placeField(run.pick) : nullptr};
  return run;
}

std::optional<Stage> StageTrace::stageOf(const Step& step, const Run& run) const {
  throwIfStopped(stop_);
  if (step.phase) return {};
  if (step.branch == kInputBranch) {
    const std::optional<Voxels> voxels = run.percept->voxels();
    return voxels ? std::optional(stageOfVoxels(*voxels)) : std::nullopt;
  }
  const std::vector<StageOutline> outlines = run.percept->stages();
  const auto found = std::ranges::find(outlines, step.name, &StageOutline::name);
  if (found == outlines.end()) return {};
  return run.percept->stage(static_cast<int>(found - outlines.begin()), run.pick);
}

std::optional<StageDifference> StageTrace::compare(const Step& step, const Run& run, const Pose& motion) const {
  if (!step.phase) {
    const std::optional<Stage> moved = stageOf(step, run);
    return moved && step.stage ? compareStages(*step.stage, *moved, motion) : std::nullopt;
  }
  const ActionField* moved = run.fields.at(static_cast<int>(*step.phase)).get();
  if (moved == nullptr) return {};
  const ProbedField& probed = *reference_.probed(*step.phase);
  const FieldDifference difference =
      probed.differenceFrom(*moved, probed.lawFor(*moved, motion), ProbedField::Extent::Everywhere);
  if (!difference.onLattice && !moved->resolvesPosition()) return {};
  return StageDifference{difference.everywhere, difference.interior, difference.border};
}

}  // namespace fourtran
