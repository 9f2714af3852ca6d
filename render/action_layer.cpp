#include "render/action_layer.h"

#include "model/scene/hand.h"
#include "render/floor_layer.h"
#include "render/playback.h"

namespace fourtran {
namespace {

/// The way of the wrist.
std::vector<Point> dashedArc(const Pose& pick, const Pose& place, const Point& up) {
  constexpr int kPoints = 48;
  std::vector<Point> ends;
  ends.reserve(kPoints);
  for (int index = 0; index < kPoints; ++index)
    ends.emplace_back(carried(pick, place, up, index / (kPoints - 1.0)) * wrist());
  return ends;
}

}  // namespace

ActionLayer::ActionLayer(vtkRenderer* renderer)
    : renderer_(renderer),
      pick_(renderer, Finish::Satin, handMesh(kNarrowestOpening)),
      place_(pick_, Finish::Translucent),
      arc_(renderer, Finish::Flat) {}

void ActionLayer::buildGhost(const Answer& answer) {
  const std::optional<int> picked = answer.pickedMesh();
  const SceneObject* object = picked ? &answer.scene.objects[*picked] : nullptr;
  if (object == nullptr) {
    Mesh cubes;
    for (const Point& point : answer.decision.percept->heldPoints(answer.decision.pick.gripper())) {
      addCube(cubes, point, 0.7 * answer.scene.lattice.spacing, Color::Ones());
    }
    ghost_.clear();
    ghost_.emplace_back(renderer_, Finish::Translucent, cubes);
  } else if (object->geometry != ghostGeometry_) {
    ghost_.clear();
    for (Mesh mesh : object->geometry->meshes()) {
      mesh.texture.reset();
      ghost_.emplace_back(renderer_, Finish::Translucent, mesh);
    }
  }
  answerOpening_ = answer.opening();
  ghostGeometry_ = object ? object->geometry : nullptr;
  heldPose_ = answer.decision.pick.gripper().inverse() * (object ? object->pose : Pose::Identity());
}

void ActionLayer::open(double opening) {
  if (std::abs(opening - opening_) <= 0.002) return;
  opening_ = opening;
  for (Prop* hand : {&pick_, &place_}) hand->setMesh(handMesh(opening));
}

void ActionLayer::play(const Playing& playing, const Answer& answer) {
  pick_.setPose(playing.gripper);
  pick_.setVisible(true);
  place_.setVisible(false);
  // A mesh travels itself, and would flicker inside its ghost. Part of a cloud has only the ghost to stand for it.
  const bool arrived = playing.holder.isApprox(answer.decision.motion() * answer.decision.pick.gripper(), 1e-3);
  for (Prop& part : ghost_) {
    if (!ghostGeometry_) part.setPose(playing.holder * heldPose_);
    if (!ghostGeometry_ || arrived) part.setVisible(!ghostGeometry_ && playing.picked);
  }
}

void ActionLayer::showAlternatives(const Picture& picture) {
  const Choice* choice = picture.choice();
  const auto actions = choice != nullptr && !picture.playing ? picture.findings.actions : nullptr;
  const Color pale = 0.3F * picture.predictionColor() + Color::Constant(0.55F);
  if (const std::tuple wanted{picture.answer, actions, picture.layers, pale};
      std::exchange(builtOthers_, wanted) == wanted)
    return;
  others_.clear();
  if (!actions) return;
  const auto addCopy = [&](const Prop& original, const Pose& pose) {
    others_.emplace_back(original, Finish::Translucent).setPose(pose);
    others_.back().setColor(pale);
  };
  for (const Alternative& action : *actions) {
    if (action.gripper.isApprox(choice->gripper())) continue;
    if (picture.layers.grippers) addCopy(pick_, action.gripper);
    if (picture.phase != Phase::Place || !picture.layers.ghost) continue;
    for (const Prop& part : ghost_) addCopy(part, action.gripper * heldPose_);
  }
}

void ActionLayer::show(const Picture& picture) {
  const bool places = picture.answer && picture.answer->decision.place;
  if (std::exchange(built_, picture.answer) != picture.answer && picture.answer) buildGhost(*built_);
  if (picture.answer) {
    open(picture.playing ? picture.playing->opening : answerOpening_);
    const Decision& decision = picture.answer->decision;
    std::array poses{decision.pick.gripper(), Pose(decision.motion() * decision.pick.gripper())};
    if (picture.preview) poses.at(static_cast<int>(picture.phase)) = *picture.preview;
    pick_.setPose(poses[0]);
    place_.setPose(poses[1]);
    arc_.setLines(dashedArc(poses[0], poses[1], floorFrame(picture.scene).linear().col(2)), 1.5F);
    for (Prop& part : ghost_) part.setPose(poses[1] * heldPose_);
  }
  showAlternatives(picture);
  for (Prop* prop : {&pick_, &place_, &arc_}) {
    prop->setColor(picture.predictionColor());
    prop->setVisible(picture.layers.grippers && (prop == &pick_ ? picture.answer != nullptr : places));
  }
  for (Prop& part : ghost_) {
    part.setColor(picture.ghostColor());
    part.setVisible(picture.layers.ghost && places);
  }
  if (picture.playing && picture.answer) play(*picture.playing, *picture.answer);
}

}  // namespace fourtran
