#include "render/action_layer.h"

#include "model/scene/hand.h"
#include "model/tasks/contact.h"
#include "render/floor_layer.h"

namespace fourtran {
namespace {

/// From wrist to wrist, rising between them.
std::vector<Point> dashedArc(const Pose& pick, const Pose& place, const Point& up) {
  constexpr int kPoints = 48;
  const Point from = pick * Point(0, 0, -0.105);
  const Point to = place * Point(0, 0, -0.105);
  const double bow = 0.3 * (to - from).norm();
  const Point leaving = from - bow * pick.linear().col(2);
  const Point arriving = to + bow * (0.5 * up - 0.5 * place.linear().col(2));
  std::vector<Point> ends;
  for (int index = 0; index < kPoints; ++index) {
    const double t = index / (kPoints - 1.0);
    const double s = 1 - t;
    ends.emplace_back(s * s * s * from + 3 * s * s * t * leaving + 3 * s * t * t * arriving + t * t * t * to);
  }
  return ends;
}

/// The mesh object under the gripper; null if that is a cloud, which may hold more than the picked object.
const SceneObject* pickedMesh(const Answer& answer) {
  const Point grasp = answer.decision.pick.gripper().translation();
  const auto distanceTo = [&](const SceneObject& object) {
    const Point local = object.pose.inverse() * grasp;
    double nearest = std::numeric_limits<double>::infinity();
    for (const Point& point : object.geometry->surface().points) {
      nearest = std::min(nearest, (point - local).squaredNorm());
    }
    return nearest;
  };
  const auto nearest = std::ranges::min_element(answer.scene.objects, {}, distanceTo);
  return nearest != answer.scene.objects.end() && !nearest->isCloud() ? &*nearest : nullptr;
}

}  // namespace

ActionLayer::ActionLayer(vtkRenderer* renderer)
    : renderer_(renderer),
      pick_(renderer, Finish::Satin, handMesh(kNarrowestOpening)),
      place_(pick_, Finish::Translucent),
      arc_(renderer, Finish::Flat) {}

void ActionLayer::buildGhost(const Answer& answer) {
  const SceneObject* object = pickedMesh(answer);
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
  const double opening = object != nullptr ? openingAt(*object, answer.decision.pick.gripper()) : kNarrowestOpening;
  if (std::abs(opening - opening_) > 0.002) {
    opening_ = opening;
    for (Prop* hand : {&pick_, &place_}) hand->setMesh(handMesh(opening));
  }
  ghostGeometry_ = object ? object->geometry : nullptr;
  heldPose_ = answer.decision.pick.gripper().inverse() * (object ? object->pose : Pose::Identity());
}

void ActionLayer::showAlternatives(const Picture& picture) {
  const Choice* choice = picture.choice();
  const auto actions = choice != nullptr ? picture.findings.actions : nullptr;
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
}

}  // namespace fourtran
