#include "render/playback.h"

#include "model/scene/hand.h"
#include "model/tasks/evaluation.h"
#include "render/floor_layer.h"

namespace fourtran {
namespace {

enum class Move : std::uint8_t { Approach, Grasp, Carry, Release, Withdraw };
constexpr std::array kMoveNames{"Approach", "Grasp", "Carry", "Release", "Release"};
/// When each ends, in seconds of its step.
constexpr std::array kMoveEnds{1.3, 1.8, 3.8, 4.2, 5.0};
constexpr double kClosingMetres = 0.017;

double eased(double share) {
  share = std::clamp(share, 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

Pose withdrawn(const Pose& gripper, double share = 1) {
  return gripper * poseOf({0, 0, -0.07 * share});
}

/// A cubic curve of the wrist, which leaves and arrives along the given vectors. It turns only once it is clear.
Pose along(const Pose& from, const Point& leaving, const Point& arriving, const Pose& to, double share) {
  const double rest = 1 - share;
  const Point first = from * wrist();
  const Point last = to * wrist();
  const Point at = rest * rest * rest * first + 3 * rest * rest * share * (first + leaving) +
                   3 * rest * share * share * (last + arriving) + share * share * share * last;
  const Eigen::Quaterniond turn =
      Eigen::Quaterniond(from.linear()).slerp(eased((share - 0.1) / 0.7), Eigen::Quaterniond(to.linear()));
  return poseOf(at - turn * wrist(), turn.toRotationMatrix());
}

std::optional<int> heldMesh(const Answer& answer) {
  return answer.pickedMesh(kWidestOpening / 2);
}

}  // namespace

Pose carried(const Pose& pick, const Pose& place, const Point& up, double share) {
  const double bow = std::max(0.1, 0.3 * (place * wrist() - pick * wrist()).norm());
  return along(pick, bow * (0.7 * up - 0.3 * pick.linear().col(2)), bow * (0.5 * up - 0.5 * place.linear().col(2)),
               place, share);
}

Scene sceneAfter(const Answer& answer) {
  Scene scene = answer.scene;
  ++scene.noiseSeed;
  if (const auto held = heldMesh(answer))
    scene.objects[*held].pose = answer.decision.motion() * scene.objects[*held].pose;
  return scene;
}

Playback::Playback(const Picture& look, const std::vector<Step>& steps)
    : look_{.policyName = look.policyName,
            .saved = look.saved,
            .seenFromAbove = look.seenFromAbove,
            .layers = look.layers,
            .lens = look.lens,
            .theme = look.theme} {
  look_.layers.voxels = false;
  for (const Step& step : steps) steps_.push_back({step, heldMesh(*step.answer), step.answer->opening()});
  auto overview = std::make_shared<std::vector<Picture>>();
  for (const Step& step : steps)
    overview->push_back({.scene = step.answer->scene, .answer = step.answer, .seenFromAbove = look.seenFromAbove});
  overview_ = std::move(overview);
}

double Playback::seconds() const {
  return kMoveEnds.back() * countOf(steps_);
}

Pose Playback::startOf(int step) const {
  const PickAndPlace poses = posesOf(steps_[std::max(0, step - 1)].step.answer->decision);
  return step == 0 ? withdrawn(poses.pick, 1.5) : withdrawn(poses.place);
}

Picture Playback::at(double seconds) const {
  const int index = std::clamp(static_cast<int>(seconds / kMoveEnds.back()), 0, countOf(steps_) - 1);
  seconds = std::min(seconds - index * kMoveEnds.back(), kMoveEnds.back());
  const auto number = static_cast<int>(std::ranges::lower_bound(kMoveEnds, seconds) - kMoveEnds.begin());
  const auto move = static_cast<Move>(number);
  const double began = number == 0 ? 0 : kMoveEnds.at(number - 1);
  const double share = eased((seconds - began) / (kMoveEnds.at(number) - began));
  const auto& [step, held, opening] = steps_[index];
  const auto [pick, place] = posesOf(step.answer->decision);
  const Point up = floorFrame(step.answer->scene).linear().col(2);

  Playing playing{.picked = move >= Move::Carry, .overview = overview_};
  playing.holder = move < Move::Carry ? pick : move == Move::Carry ? carried(pick, place, up, share) : place;
  playing.gripper = move == Move::Approach   ? along(startOf(index), index == 0 ? Point::Zero() : Point(0.05 * up),
                                                     -0.07 * pick.linear().col(2), pick, share)
                    : move == Move::Withdraw ? withdrawn(place, share)
                                             : playing.holder;
  playing.opening = opening - kClosingMetres * std::array{0.0, share, 1.0, 1 - share, 0.0}.at(number);

  Picture picture = look_;
  picture.answer = step.answer;
  picture.scene = step.answer->scene;
  if (held) picture.scene.objects[*held].pose = playing.holder * pick.inverse() * picture.scene.objects[*held].pose;
  picture.phase = playing.picked && step.answer->decision.place ? Phase::Place : Phase::Pick;
  // The field has done its work by then, and would hide the result.
  if (move < Move::Release) picture.findings = step.findings.at(static_cast<int>(picture.phase));
  picture.playing = playing;
  picture.hint =
      std::format("{}{}. Playback is kinematic: there is no arm, physics or collision.", kMoveNames.at(number),
                  steps_.size() > 1 ? std::format(", step {} of {}", index + 1, steps_.size()) : "");
  return picture;
}

}  // namespace fourtran
