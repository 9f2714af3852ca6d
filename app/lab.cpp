#include "app/lab.h"

#include "model/base/error.h"
#include "model/scene/cloud_parts.h"
#include "render/floor_layer.h"

namespace fourtran {
namespace {

/// The cloud that the choice is most likely meant for.
int cloudUnder(const Scene& scene, const Point& point) {
  return std::ranges::min(std::views::iota(0, countOf(scene.objects)), {}, [&](int index) {
    const SceneObject& object = scene.objects[index];
    return object.isCloud() ? Part::of(object, scene.support).distanceTo(point) : INFINITY;
  });
}

/// However they are sensed.
bool isSameLayout(const std::shared_ptr<const Scene>& scene, const Scene& other) {
  return scene && hasSameObjects(*scene, other) && scene->lattice == other.lattice &&
         std::ranges::all_of(motionsBetween(*scene, other),
                             [](const Pose& motion) { return motion.isApprox(Pose::Identity()); });
}

}  // namespace

Lab::Lab(Session& session, std::function<void()> changed)
    : session_(session),
      changed_(std::move(changed)),
      pinned_(this, changed_),
      trial_(this, changed_),
      predicted_(this, changed_) {
  connect(&spinner_, &QTimer::timeout, this, &Lab::spin);
  // Queued, since pinning changes the session again.
  connect(&session, &Session::changed, this, &Lab::keepPinned, Qt::QueuedConnection);
  connect(&session, &Session::replaced, this, [this] {
    cutting_ = Cutting::No;
    if (session_.reference()) setOpen(true);
  });
}

void Lab::keepPinned() {
  // Cameras would see other surfaces after every turn, so no trial could be judged.
  if (canRun() && !session_.reference()) session_.pin(Sensing::Whole);
}

std::shared_ptr<const Lab::Pinned> Lab::pinned() const {
  const std::shared_ptr<const Pinned>& last = pinned_.value();
  return last && last->scene == session_.reference() && last->policy == session_.policy().policy ? last : nullptr;
}

void Lab::followAnswer(Picture& picture) {
  const std::shared_ptr<const Pinned> current = pinned();
  const std::shared_ptr<const Answer>& answer = session_.picture().answer;
  if (!current || !answer || !hasSameObjects(*current->scene, answer->scene) ||
      answer->scene.sensing != current->scene->sensing) {
    trial_.clear();
    return;
  }
  if (trial_.value() && trial_.value()->reference != current->reference) trial_.clear();
  picture.lab.predicted = predictedPoses(*current->reference, *current->scene, answer->scene);
  trial_.want({current, answer}, [current, answer](const std::stop_token& stop) {
    return HandTrial::of(current->reference, *current->scene, answer, stop);
  });
}

void Lab::follow(Picture& picture, LabState& state) {
  if (const auto& scene = session_.reference(); scene && canRun()) {
    pinned_.want({scene, session_.policy().policy},
                 [scene, policy = session_.policy().policy](const std::stop_token& stop) {
                   const auto reference = std::make_shared<const Reference>(
                       Reference::of(*policy, decide(*policy, observeFor(*policy, *scene), stop), *scene));
                   return Pinned{policy, scene, reference, Poser(*scene, *reference, *policy)};
                 });
  } else {
    pinned_.clear();
  }
  picture.lab = {.open = open_, .cutting = cutting_};
  followAnswer(picture);
  picture.lab.trial = trial_.value();
  Picture predicted{.answer = trial_.value() ? trial_.value()->predicted : nullptr,
                    .phase = picture.phase,
                    .layers = picture.layers,
                    .lens = picture.lens};
  predicted.lens.actions = 1;
  predicted_.follow(predicted);
  picture.lab.findings = predicted_.findings();
  if (canRun()) picture.hint = hint();

  const std::shared_ptr<const Pinned> current = pinned();
  state.pinned = current != nullptr;
  state.problem = problem();
  state.hasTarget = current && current->poser.objectOf(Mover::Target) != current->poser.objectOf(Mover::Picked);
  if (current && mover_ != Mover::Whole) {
    const int picked = current->poser.objectOf(Mover::Picked);
    const int selected = picture.selectedObject.value_or(picked);
    mover_ = selected == picked                                   ? Mover::Picked
             : selected == current->poser.objectOf(Mover::Target) ? Mover::Target
                                                                  : Mover::Other;
  }
  state.mover = mover_;
  state.snapping = snapping_;
  state.spinning = spinner_.isActive();
  state.fault = picture.saved ? std::nullopt : session_.policy().fault;
}

std::string Lab::hint() const {
  if (cutting_ == Cutting::Piece) return cutProblem_ + "Click the piece of the cloud that is to turn by itself.";
  if (cutting_ == Cutting::Box) return cutProblem_ + "Drag a box over the floor, around what is to turn by itself.";
  if (isStaged()) return "This is a scene that the check staged. Press B to go back to your own.";
  std::string hint = "Red is the policy's answer, and green what symmetry predicts.";
  const auto current = pinned();
  if (!current) return hint;
  const auto nameOfMover = [&](Mover mover) { return current->scene->objects[current->poser.objectOf(mover)].name; };
  hint += " Turn “" + nameOfMover(Mover::Picked) + "” for g1";
  return hint + (current->reference->places() ? ", and “" + nameOfMover(Mover::Target) + "” for g2." : ".");
}

bool Lab::isStaged() const {
  return staged_ && isSameLayout(session_.reference(), *staged_);
}

void Lab::poseAs(const Series& series, int trial) {
  std::shared_ptr<const Scene> reference =
      isSameLayout(ownReference(), series.reference) ? ownReference() : session_.reference();
  const bool known = isSameLayout(reference, series.reference);
  if (!known && !isStaged()) {
    own_ = session_.reference();
    ownScene_ = session_.picture().scene;
  }
  if (!known || reference->sensing != series.reference.sensing)
    reference = std::make_shared<const Scene>(series.reference);
  if (!known) staged_ = reference;
  session_.poseScene(series.trials.at(trial).scene, "pose of a trial", Edit::Begin, reference);
}

std::string Lab::problem() const {
  if (session_.picture().saved)
    return "A saved field cannot be run on a moved scene. Choose a policy, or compare two saved fields with “fourtran "
           "check --pair”.";
  if (!canRun()) return "There is nothing in the scene to move.";
  if (!pinned_.problem().empty()) return "Inconclusive: " + pinned_.problem() + '.';
  if (!session_.picture().problem.empty() || (!session_.picture().answer && !session_.picture().stale))
    return "The policy has no answer to compare.";
  return trial_.problem().empty() ? "" : "No comparison: " + trial_.problem() + '.';
}

void Lab::setOpen(bool open) {
  open_ = open;
  if (!open) {
    if (isStaged()) backToReference();
    spinner_.stop();
    cutting_ = Cutting::No;
  }
  keepPinned();
  changed_();
}

void Lab::pin() {
  if (session_.reference()) session_.pin(session_.picture().scene.sensing);
  setOpen(true);
}

void Lab::backToReference() {
  if (const std::shared_ptr<const Scene> own = ownReference())
    session_.poseScene(isStaged() ? ownScene_ : *own, "return to the reference", Edit::Begin, own);
}

void Lab::setMover(Mover mover) {
  mover_ = mover;
  spinner_.stop();
  if (const auto current = pinned()) session_.selectObject(poserOf(*current).objectOf(mover));
}

void Lab::setSnapping(bool snapping) {
  snapping_ = snapping;
  if (const auto current = pinned(); current && snapping && !spinner_.isActive())
    move(*current, motionOfMover(*current), Edit::Begin);
  changed_();
}

Pose Lab::motionOfMover(const Pinned& pinned) const {
  return motionsBetween(*pinned.scene, session_.picture().scene).at(poserOf(pinned).objectOf(mover_));
}

Pose Lab::turnedFurther(const Pinned& pinned, const Pose& motion, const Rotation& rotation) const {
  return turnAbout(motion * poserOf(pinned).pivot(mover_), rotation) * motion;
}

void Lab::move(const Pinned& pinned, const Pose& motion, Edit edit) {
  const Pose made = snapping_ ? poserOf(pinned).snapped(mover_, motion) : motion;
  session_.poseScene(poserOf(pinned).posed(session_.picture().scene, mover_, made), "turn", edit);
}

void Lab::turnAtRandom() {
  if (const auto current = pinned()) {
    move(*current, turnedFurther(*current, motionOfMover(*current), current->poser.group().randomRotation(random_)),
         Edit::Begin);
  }
}

void Lab::setSpinning(bool spinning) {
  spinner_.stop();
  if (const auto current = pinned(); current && spinning) {
    spun_ = motionOfMover(*current);
    move(*current, spun_, Edit::Begin);
    spunRevision_ = session_.revision();
    spinner_.start(50);
  }
  changed_();
}

void Lab::spin() {
  const auto current = pinned();
  // Anything else that changes the scene takes over.
  if (!current || session_.revision() != spunRevision_) {
    setSpinning(false);
    return;
  }
  // In step with the answers, so that each pose is compared.
  if (session_.picture().stale || !trial_.isCurrent()) return;
  spun_ = turnedFurther(*current, spun_, turnZ(radians(6)));
  move(*current, spun_, Edit::Continue);
  spunRevision_ = session_.revision();
}

void Lab::moveObject(int object, const Pose& pose, Edit edit) {
  const auto current = pinned();
  if (!current) {
    session_.moveObject(object, pose, edit);
    return;
  }
  const SceneObject& before = current->scene->objects.at(object);
  Pose motion = pose * before.pose.inverse();
  if (snapping_) motion = snappedToLattice(motion, before.centre(), current->poser.grid(), current->poser.group());
  if (mover_ == Mover::Whole) {
    session_.poseScene(movedScene(*current->scene, motion), "move the scene", edit);
  } else {
    session_.moveObject(object, snapping_ ? motion * before.pose : pose, edit);
  }
}

void Lab::setCutting(Cutting cutting) {
  cutting_ = cutting;
  cutProblem_.clear();
  setOpen(true);
}

void Lab::cutOut(const std::variant<Point, Eigen::AlignedBox3d>& chosen) {
  const auto work = [opened = session_.opened(), chosen](const std::stop_token&) {
    const auto* box = std::get_if<Eigen::AlignedBox3d>(&chosen);
    const Pose frame = box ? floorFrame(opened.scene) : Pose::Identity();
    const Point near = box ? frame * Point(box->center().cwiseProduct(Point(1, 1, 0))) : std::get<Point>(chosen);
    std::optional changed = opened;
    changed->scene = withPartCutOut(opened.scene, cloudUnder(opened.scene, near), chosen, frame);
    return changed;
  };
  inBackground(cutter_, this, work,
               [this, revision = session_.revision()](const auto& changed, const std::string& problem) {
                 if (revision != session_.revision()) return;
                 cutProblem_ = changed ? "" : "Nothing was cut: " + problem + ". ";
                 if (changed) {
                   cutting_ = Cutting::No;
                   session_.amend(*changed, "cut out a part");
                 }
                 changed_();
               });
}

}  // namespace fourtran
