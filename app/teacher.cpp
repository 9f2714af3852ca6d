#include "app/teacher.h"

#include <QDateTime>
#include <QFileDialog>
#include <QMessageBox>

#include "model/scene/hand.h"
#include "model/symmetry/part.h"
#include "model/teach/coach.h"
#include "model/teach/taught_files.h"
#include "model/teach/taught_task.h"
#include "widgets/dialogs.h"

namespace fourtran {
namespace {

std::shared_ptr<const Geometry> painted(std::vector<Mesh> meshes, const Color& color) {
  for (Mesh& mesh : meshes) {
    mesh.texture.reset();
    std::ranges::fill(mesh.vertices.colors, color);
  }
  return std::make_shared<const Geometry>(std::move(meshes));
}

Mesh handAboutItsTips(double opening) {
  Mesh hand = handMesh(opening);
  // A corner of no triangle. It puts the middle of the bounds, which the gizmo turns about, between the fingertips.
  hand.vertices.add(-Geometry({hand}).bounds().min().z() * Point::UnitZ(), Color::Ones());
  return hand;
}

}  // namespace

Teacher::Teacher(Session& session, QWidget& window, std::function<void()> changed, std::function<bool()> mayReplace)
    : session_(session),
      window_(window),
      changed_(std::move(changed)),
      mayReplace_(std::move(mayReplace)),
      flaw_(this, changed_) {
  connect(&session, &Session::replaced, this, [this] { note_.clear(); });
}

std::string Teacher::obstacle() const {
  if (session_.picture().saved) return "A saved field is shown. Choose a policy, or open two meshes.";
  if (scene().objects.size() >= 2) return {};
  return "It takes two objects: one to pick, and one to place it on. Drop their meshes on the window.";
}

std::string Teacher::hint() const {
  if (tool_ == Teaching::Goal)
    return "Drag the blue copy to its goal, with the rings and arrows. Then add the demonstration.";
  return session_.draft() ? "Adjust the gripper by its rings and arrows, or click elsewhere. Then set the goal."
                          : "Click the object where the gripper should take hold of it.";
}

void Teacher::addPieces(Picture& picture, const Draft& draft) {
  const SceneObject object = scene().objects[draft.object];
  const double opening = openingFor(object.geometry->surface().points, draft.grasp);
  const Color placeColor = picture.demonstrationColor(Phase::Place);
  const auto [oldGeometry, oldMillimetres] = std::exchange(shapesOf_, {object.geometry, qRound(1000 * opening)});
  if (oldGeometry != object.geometry) shapes_[1] = painted(object.geometry->meshes(), placeColor);
  if (oldMillimetres != shapesOf_.second) {
    shapes_[0] = painted({handAboutItsTips(opening)}, picture.demonstrationColor(Phase::Pick));
    shapes_[2] = painted({handAboutItsTips(opening)}, 0.8F * placeColor);
  }
  std::vector<SceneObject>& objects = picture.scene.objects;
  if (selected_) picture.selectedObject = countOf(objects) + (tool_ == Teaching::Goal ? 1 : 0);
  objects.push_back({.name = "Gripper", .geometry = shapes_[0], .pose = draft.pick(scene())});
  if (!draft.goal) return;
  objects.push_back({.name = "Goal of " + object.name, .geometry = shapes_[1], .pose = draft.placed(scene())});
  objects.push_back({.name = "Gripper at the goal", .geometry = shapes_[2], .pose = draft.action(scene()).place});
}

void Teacher::follow(Picture& picture, TeachState& state, bool open) {
  if (!open) tool_ = Teaching::No;
  if (std::exchange(followedState_, session_.stateId()) > session_.stateId()) note_.clear();
  const std::optional<Draft>& draft = session_.draft();
  // Undo may have taken the goal away.
  if (tool_ == Teaching::Goal && !(draft && draft->goal)) tool_ = Teaching::Grasp;
  const auto& answer = session_.picture().answer;
  state = {.obstacle = obstacle(),
           .whyNotShuffled = whyNotShuffled(scene()),
           .hasGrasp = draft.has_value(),
           .hasGoal = draft && draft->goal,
           .planar = draft && draft->planar,
           .canCorrect = obstacle().empty() && answer && answer->decision.place && !session_.picture().stale,
           .note = note_};
  for (const auto& step : session_.taught()) {
    const std::vector<SceneObject>& objects = step->scene.objects;
    state.demonstrations << QString::fromStdString(
        std::format("{}.  {}{} → {}", state.demonstrations.size() + 1, step->flaw.empty() ? "" : "(flawed) ",
                    objects[step->draft.object].name, objects[step->draft.target].name));
  }
  state.current = shownStep().value_or(countOf(session_.taught()) - 1);
  if (draft && tool_ == Teaching::No && state.note.empty())
    state.note = "A demonstration is unfinished. Grasp or Goal shows it.";
  if (tool_ != Teaching::No && state.obstacle.empty()) {
    picture.teaching = tool_;
    picture.hint = hint();
  }
  if (picture.teaching == Teaching::No || !draft) {
    flaw_.clear();
    return;
  }
  addPieces(picture, *draft);
  flaw_.want(session_.stateId(),
             [scene = scene(), draft = *draft](const std::stop_token&) { return flawOf(scene, draft); });
  if (scene().objects[draft->object].isCloud()) {
    if (state.note.empty()) state.note = "A cloud's contacts are not checked.";
  } else if (flaw_.value()) {
    state.flaw = *flaw_.value();
  } else if (state.note.empty()) {
    state.note = flaw_.problem();
  }
}

void Teacher::edit(const Draft& draft, const QString& label, Edit edit) {
  note_.clear();
  selected_ = true;
  session_.teach(draft, session_.taught(), label, edit);
}

void Teacher::editInBackground(const QString& label, const std::function<Draft()>& work) {
  busy_ = true;
  inBackground(
      worker_, this, [work](const std::stop_token&) { return std::optional(work()); },
      [this, label, state = session_.stateId()](const std::optional<Draft>& draft, const std::string& problem) {
        busy_ = false;
        note_ = problem;
        draft&& state == session_.stateId() ? edit(*draft, label) : changed_();
      });
}

void Teacher::setTool(Teaching tool) {
  tool_ = tool;
  selected_ = true;
  const std::optional<Draft>& draft = session_.draft();
  tool == Teaching::Goal && draft && !draft->goal
      ? edit(draft->placedAt(scene(), draft->placed(scene())), "start of a goal")
      : changed_();
}

std::optional<Teacher::Piece> Teacher::pieceOf(int object) const {
  const std::optional<Draft>& draft = session_.draft();
  if (tool_ == Teaching::No || !draft) return {};
  // The goal begins where the object is, so a drag of either is meant for it.
  if (tool_ == Teaching::Goal && object == draft->object) return Piece::Goal;
  const int extra = object - countOf(scene().objects);
  return extra >= 0 ? std::optional(static_cast<Piece>(extra)) : std::nullopt;
}

bool Teacher::selectObject(std::optional<int> object) {
  const std::optional<Piece> piece = object ? pieceOf(*object) : std::nullopt;
  selected_ = piece.has_value();
  if (piece) setTool(piece == Piece::PickHand ? Teaching::Grasp : Teaching::Goal);
  return piece.has_value();
}

bool Teacher::moveObject(int object, const Pose& pose, Edit how) {
  const std::optional<Piece> piece = pieceOf(object);
  std::optional<Draft> draft = session_.draft();
  if (!piece || !draft) return false;
  if (piece == Piece::PickHand) {
    draft->grasp = scene().objects[draft->object].pose.inverse() * pose;
    edit(*draft, "change of grasp", how);
  } else {
    edit(draft->placedAt(scene(), piece == Piece::Goal ? pose : pose * draft->grasp.inverse()), "change of goal", how);
  }
  return true;
}

bool Teacher::removeObject(int object) {
  std::optional<Draft> draft = session_.draft();
  if (object < countOf(scene().objects) || !draft) return false;
  pieceOf(object) == Piece::PickHand ? draft.reset() : draft->goal.reset();
  session_.teach(draft, session_.taught(), draft ? "remove the goal" : "remove the grasp");
  return true;
}

void Teacher::pointAt(int object, const Point& point) {
  if (tool_ != Teaching::Grasp || object >= countOf(scene().objects)) {
    if (!selectObject(object)) session_.selectObject(object);
    return;
  }
  editInBackground("choice of grasp",
                   [scene = scene(), old = session_.draft(), object, point, planar = session_.picture().isPlanar()] {
                     Draft draft = (planar ? graspOnTop : graspNear)(scene, object, point);
                     if (old && old->object == object) draft = {object, draft.grasp, old->target, old->goal, planar};
                     return draft;
                   });
}

void Teacher::nudgeGrasp(const Pose& motion) {
  if (std::optional<Draft> draft = session_.draft()) {
    draft->grasp = draft->grasp * motion;
    edit(*draft, "change of grasp");
  }
}

void Teacher::lowerGoal() {
  if (const std::optional<Draft>& draft = session_.draft()) {
    editInBackground("change of goal", [scene = scene(), draft = *draft] { return lowered(scene, draft); });
  }
}

void Teacher::correctAnswer() {
  const auto answer = session_.picture().answer;
  if (!answer || !obstacle().empty()) return;
  tool_ = Teaching::Goal;
  clicked_.clear();
  edit(Draft::of(scene(), posesOf(answer->decision), session_.picture().hasPlanarField()), "start of a correction");
}

std::string Teacher::refusalOf(const Draft& draft) const {
  const SceneObject& object = scene().objects[draft.object];
  const Pose motion = draft.placed(scene()) * object.pose.inverse();
  if (gapBetween(draft.placed(scene()), object.pose).within({0.001, radians(1)})) {
    return "The goal is still where the object stands. Drag the blue copy first.";
  }
  if (!scene().lattice.bounds().contains(motion * object.centre())) return "The goal is outside the workspace.";
  const double gap =
      Part::of(scene().objects[draft.target], scene().support).distanceTo(Part::of(object, scene().support), motion);
  return gap > 0.25
             ? "The goal is more than 250 mm from any other object, so nothing would show the policy where it is."
             : "";
}

std::optional<int> Teacher::shownStep() const {
  const TaughtSteps& steps = session_.taught();
  const auto found = std::ranges::find(steps, clicked_, &TaughtStep::name);
  const auto isSame = [](const SceneObject& a, const SceneObject& b) {
    return a.geometry == b.geometry && a.pose.isApprox(b.pose);
  };
  if (found == steps.end() || !std::ranges::equal((*found)->scene.objects, scene().objects, isSame)) return {};
  return static_cast<int>(found - steps.begin());
}

void Teacher::add() {
  const std::optional<Draft> draft = session_.draft();
  if (!draft || !draft->goal) return;
  note_ = refusalOf(*draft);
  if (!note_.empty()) {
    changed_();
    return;
  }
  const std::string flaw = flaw_.isCurrent() && flaw_.value() ? *flaw_.value() : flawOf(scene(), *draft);
  const std::string time = QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss").toStdString();
  const std::optional<int> mended = shownStep();
  TaughtSteps steps = session_.taught();
  // A mended one keeps its name, so that saving writes over its old file.
  const std::string name = mended ? steps[*mended]->name : std::format("demo-{}-{}", time, ++added_);
  (mended ? steps[*mended] : steps.emplace_back()) = std::make_shared<const TaughtStep>(name, scene(), *draft, flaw);
  tool_ = Teaching::No;
  clicked_.clear();
  note_ =
      (mended ? std::format("Demonstration {} is replaced", *mended + 1) : "Added") +
      (flaw.empty() ? ". Train on it, or shuffle and show another." : ", though " + flaw + ". Click it to mend it.");
  session_.teach({}, std::move(steps), "add a demonstration");
}

void Teacher::show(int index) {
  if (index < 0 || index >= countOf(session_.taught())) return;
  const auto step = session_.taught()[index];
  if (!session_.holds(step->scene) && !mayReplace_()) return;
  tool_ = Teaching::Goal;
  selected_ = true;
  note_.clear();
  clicked_ = step->name;
  session_.stage(step->scene, step->draft, "look at a demonstration");
}

void Teacher::remove(int index) {
  TaughtSteps steps = session_.taught();
  if (index < 0 || index >= countOf(steps)) return;
  steps.erase(steps.begin() + index);
  note_.clear();
  session_.teach(session_.draft(), std::move(steps), "remove a demonstration");
}

bool Teacher::save() {
  const QString folder = QFileDialog::getExistingDirectory(&window_, "Choose a folder for the demonstrations");
  if (folder.isEmpty()) return false;
  try {
    writeTaughtSteps(folder.toStdString(), session_.taught());
  } catch (const InputError& error) {
    showFailure(&window_, "Could not save the demonstrations.", error.what());
    return false;
  }
  saved_.insert(saved_.end(), session_.taught().begin(), session_.taught().end());
  note_ = "Saved in " + folder.toStdString();
  changed_();
  return true;
}

void Teacher::open() {
  const QString folder = QFileDialog::getExistingDirectory(&window_, "Choose a folder of demonstrations");
  if (folder.isEmpty()) return;
  busy_ = true;
  note_ = "Reading the demonstrations…";
  const auto read = [folder, scene = scene()](const std::stop_token&) {
    return readTaughtSteps(folder.toStdString(), scene);
  };
  inBackground(worker_, this, read, [this](const TaughtSteps& found, const std::string& problem) {
    busy_ = false;
    note_.clear();
    if (!problem.empty()) showFailure(&window_, "Could not open the demonstrations.", QString::fromStdString(problem));
    if (found.empty()) return changed_();
    TaughtSteps steps = session_.taught();
    for (const auto& step : found) {
      if (std::ranges::count(steps, step->name, &TaughtStep::name) == 0) steps.push_back(saved_.emplace_back(step));
    }
    session_.teach(session_.draft(), std::move(steps), "open demonstrations");
    if (stepsFor(scene(), found).empty() && mayReplace_())
      session_.stage(found.back()->scene, {}, "open demonstrations");
  });
  changed_();
}

bool Teacher::mayLeave() {
  if (const std::optional<Draft>& draft = session_.draft();
      draft && draft->goal && !shownStep() &&
      QMessageBox::question(&window_, "Unfinished demonstration", "A grasp and a goal have not been added.",
                            QMessageBox::Discard | QMessageBox::Cancel) != QMessageBox::Discard) {
    return false;
  }
  if (std::ranges::all_of(session_.taught(), [&](const auto& step) { return std::ranges::count(saved_, step) > 0; }))
    return true;
  const UnsavedChoice choice =
      askAboutUnsaved(&window_, "Unsaved demonstrations", "Some demonstrations are not saved.");
  return choice == UnsavedChoice::Discard || (choice == UnsavedChoice::Save && save());
}

bool Teacher::shuffle() {
  if (!whyNotShuffled(scene()).empty()) return false;
  // Far from the seeds that Evaluate starts with, so that no episode there has been a demonstration.
  constexpr std::uint64_t kFirstSeed = 1ULL << 40;
  try {
    Scene shuffled = episodeScene(taughtTask(scene(), session_.taught()), kFirstSeed + shuffles_++);
    shuffled.sensing = scene().sensing;
    tool_ = Teaching::No;
    note_.clear();
    session_.stage(std::move(shuffled), {}, "shuffle");
  } catch (const InputError& error) {
    showFailure(&window_, "Could not shuffle the objects.", error.what());
  }
  return true;
}

}  // namespace fourtran
