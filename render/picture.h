#pragma once

#include "model/policy/decision.h"
#include "model/scene/workspace.h"
#include "render/theme.h"

namespace fourtran {

/// A decision, with the scene that was observed for it. Only the views see that scene: they need it to draw the ghost.
struct Answer {
  Scene scene;
  Decision decision;

  /// A sentence on what looks wrong with it; empty if nothing does.
  std::string caution() const {
    return misfitNote(scene, decision.pick.field->lattice(Level::Fine), decision.pick.gripper().translation());
  }
};

struct Layers {
  /// Draws the voxels that the policy saw, in place of the meshes.
  bool voxels = false;
  /// The named stage that those voxels show; empty for the input.
  std::string stage;
  bool heat = true;
  bool grippers = true;
  bool ghost = true;
  bool recorded = true;
  bool gizmo = true;

  bool operator==(const Layers&) const = default;
};

/// Everything that the views draw, as one value.
struct Picture {
  Scene scene;
  /// Null until there is one, or if inference failed.
  std::shared_ptr<const Answer> answer;
  /// What the voxel layer draws, which comes a little after its answer; or why there is nothing.
  std::shared_ptr<const Voxels> voxels;
  std::string voxelProblem;
  /// Whether the answer is a saved field, which does not depend on the scene.
  bool saved = false;
  /// Whether the scene or the policy has changed since the answer.
  bool stale = false;
  /// Why there is no answer.
  std::string problem;
  std::string hint;

  Phase phase = Phase::Pick;
  Layers layers;
  Theme theme = Theme::dark();
  std::optional<int> selectedObject;
  /// A voxel of the fine level. With none, the views follow the best action's.
  std::optional<Cell> pinnedVoxel;

  /// The phase's field and heat; null if there is none.
  const Choice* choice() const { return answer ? answer->decision.choice(phase) : nullptr; }
  Color predictionColor() const { return stale ? washedOut(toColor(theme.prediction)) : toColor(theme.prediction); }
  Color ghostColor() const { return 0.55F * predictionColor() + Color::Constant(0.45F); }
  Color demonstrationColor(Phase of) const {
    return of == Phase::Pick ? toColor(theme.demonstration)
                             : Color(0.55F * toColor(theme.demonstration) + Color(0.25F, 0.42F, 0.45F));
  }

  /// The voxel whose distribution is shown, on the fine level of `shown`.
  Cell voxelOf(const Choice& shown) const {
    const Lattice lattice = shown.field->lattice(Level::Fine);
    return lattice.nearestCell(pinnedVoxel ? lattice.centreOf(*pinnedVoxel) : shown.best().position);
  }
};

}  // namespace fourtran
