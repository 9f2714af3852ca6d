#pragma once

#include "model/inspect/alternatives.h"
#include "model/inspect/glyph_survey.h"
#include "model/inspect/heat_survey.h"
#include "model/scene/workspace.h"
#include "render/theme.h"

namespace fourtran {

struct FieldDifference;
struct HandTrial;
struct Picture;
struct StageVoxels;

/// A decision, with the scene that was observed for it. Only the views see that scene: they need it to draw the ghost.
struct Answer {
  Scene scene;
  Decision decision;

  /// The mesh that is nearest the gripper at the pick. Nothing if it is more than `metres` away, or if a cloud is
  /// nearer, which may hold more than the picked object.
  std::optional<int> pickedMesh(double metres = INFINITY) const;
  /// The hand's, as it comes to the pick.
  double opening() const;

  /// A sentence on what looks wrong with it; empty if nothing does.
  std::string caution() const {
    const std::string note = decision.notFiniteNote();
    return note.empty()
               ? misfitNote(scene, decision.pick.field->lattice(Level::Fine), decision.pick.gripper().translation())
               : note;
  }
};

struct Layers {
  /// Draws the voxels that the policy saw, in place of the meshes.
  bool voxels = false;
  /// The named stage that those voxels show; empty for the input.
  std::string stage;
  /// With none, the input's colours or a stage's magnitude.
  std::optional<int> channel;
  bool heat = true;
  bool glyphs = true;
  bool grippers = true;
  bool ghost = true;
  bool recorded = true;
  bool gizmo = true;

  bool operator==(const Layers&) const = default;
};

/// How fields are looked at.
struct Lens {
  HeatOptions heat;
  GlyphOptions glyphs;
  /// How many distinct actions are drawn.
  int actions = 1;
  RotationView rotations;
  bool eulerHeads = false;
  Hues hues = Hues::Wheel;

  bool operator==(const Lens&) const = default;
};

/// What the 3D view draws of one field. Each part comes a little after its answer, and is null until then.
struct Findings {
  std::shared_ptr<const HeatSurvey> heat;
  std::shared_ptr<const GlyphSurvey> glyphs;
  std::shared_ptr<const std::vector<Alternative>> actions;
};

/// One place in one field, whose distribution the plots show.
struct Spot {
  /// It has a field for the phase.
  std::shared_ptr<const Answer> answer;
  Phase phase = Phase::Pick;
  Point point;
  /// Tells it from another beside it; empty if it stands alone.
  std::string name;

  const Choice& choice() const { return *answer->decision.choice(phase); }
  /// The centre of the cell that holds the point.
  Point centre(Level level) const;
  /// As the field's users index it.
  Cell index() const;
  /// The gripper's pose with this orientation: at the action itself if that is in this cell, else at its centre.
  Pose gripperFor(const Rotation& orientation, Level level) const;

  bool operator==(const Spot&) const = default;
};

/// A second policy's answer to the same scene.
struct Rival {
  std::string name;
  /// Null until there is one, or if it failed.
  std::shared_ptr<const Answer> answer;
  std::string problem;
  Findings findings;
};

/// How a part of a cloud is being chosen with the mouse.
enum class Cutting : std::uint8_t { No, Piece, Box };

/// What the 3D views show of the symmetry lab.
struct LabScene {
  bool open = false;
  /// Whether the policy's own view stands alone, and whether it keeps the table though things may turn into it.
  bool alone = false;
  bool keepsTable = false;
  Cutting cutting = Cutting::No;
  /// The box that is being drawn, in the floor's frame.
  std::optional<Eigen::AlignedBox3d> box;
  /// The gripper's poses that symmetry predicts for the answer's scene, by phase.
  std::array<std::optional<Pose>, 2> predicted;
  /// The latest comparison, and the findings of the field that it predicts.
  std::shared_ptr<const HandTrial> trial;
  Findings findings;
  /// Set in the view that draws it.
  std::shared_ptr<const FieldDifference> difference;
};

/// One moment of a rollout that is being played.
struct Playing {
  Pose gripper;
  double opening = 0;
  /// Whether it has closed on the pick, and the gripper's pose when it last held that.
  bool picked = false;
  Pose holder;
  /// Each step's scene and answer, which the camera frames together all the while.
  std::shared_ptr<const std::vector<Picture>> overview;
};

/// What a click or a drag does to the demonstration that is being shown.
enum class Teaching : std::uint8_t { No, Grasp, Goal };

/// Everything that the views draw, as one value.
struct Picture {
  Scene scene;
  /// Null until there is one, or if inference failed.
  std::shared_ptr<const Answer> answer;
  std::string policyName;
  /// Whether the answer is a saved field, which does not depend on the scene.
  bool saved = false;
  /// Whether the scene or the policy has changed since the answer.
  bool stale = false;
  /// Whether the policy is given height maps, whatever the scene's cameras are.
  bool seenFromAbove = false;
  /// Why there is no answer.
  std::string problem;
  std::string hint;
  std::optional<int> selectedObject;

  Phase phase = Phase::Pick;
  Layers layers;
  Lens lens;
  Theme theme = Theme::dark();
  /// The centre of a fine voxel. With none, the views follow the action's.
  std::optional<Point> selectedVoxel;
  /// A pose under the mouse, which the phase's gripper takes for now.
  std::optional<Pose> preview;

  Findings findings;
  /// What the voxel layer draws.
  std::shared_ptr<const StageVoxels> voxels;
  /// Why one of those is missing.
  std::string lensProblem;

  /// At most one of these is set.
  std::optional<Spot> pinned;
  std::optional<Rival> rival;
  LabScene lab;
  /// Meanwhile the scene's last objects are the demonstration's hands and goal.
  Teaching teaching = Teaching::No;
  /// Meanwhile the scene is as the hand has left it.
  std::optional<Playing> playing;

  /// The phase's field and heat; null if there is none.
  const Choice* choice() const { return answer ? answer->decision.choice(phase) : nullptr; }
  /// Whether objects are moved, and demonstrations given, in the plane.
  bool isPlanar() const { return seenFromAbove || scene.sensing == Sensing::TopDown || hasPlanarField(); }
  bool hasPlanarField() const { return answer && answer->decision.pick.field->group().isPlanar(); }
  /// In the symmetry lab things are turned into the table, which would hide them.
  bool showsTable() const { return scene.support && (!lab.open || lab.keepsTable || isPlanar()); }
  /// The selected one, if there is a field, and then any that it is compared with.
  std::vector<Spot> spots() const;
  /// The colour scale of the heat, which a rival's shares. There must be a heat.
  HeatRange heatRange() const;
  /// The same with the two policies' places changed. There must be a rival.
  Picture ofRival() const;

  Color predictionColor() const { return stale ? washedOut(toColor(theme.prediction)) : toColor(theme.prediction); }
  Color ghostColor() const { return 0.55F * predictionColor() + Color::Constant(0.45F); }
  Color demonstrationColor(Phase of) const {
    return of == Phase::Pick ? toColor(theme.demonstration)
                             : Color(0.55F * toColor(theme.demonstration) + Color(0.25F, 0.42F, 0.45F));
  }
};

}  // namespace fourtran
