#include "app/session.h"

#include "model/io/scene_file.h"
#include "model/symmetry/posing.h"
#include "widgets/background.h"

namespace fourtran {
namespace {

QString quotedName(const SceneObject& object) {
  return "“" + QString::fromStdString(object.name) + "”";
}

}  // namespace

Session::Session(OpenedScene scene, NamedPolicy policy) {
  replace(std::move(scene), std::move(policy));
}

DocumentState Session::documentState() const {
  const State& state = current();
  return {.name = QString::fromStdString(ownState().origin->opened.name),
          .command = QString::fromStdString(state.policy.command),
          .modified = hasChangedScene() || state.bookmarks != savedBookmarks_,
          .live = live_,
          .undoText = history_.canUndo() ? state.label : QString(),
          .redoText = history_.next() != nullptr ? history_.next()->label : QString(),
          .steps = state.steps(),
          .fieldReading = state.recording.field ? std::optional(state.recording.reading) : std::nullopt};
}

Session::Mark Session::mark() const {
  return std::make_shared<const State>(current());
}

void Session::push(State state, QString label) {
  if (!history_.empty() && !hasSameObjects(current().scene, state.scene)) state.draft.reset();
  record(std::move(state), std::move(label));
  refresh();
}

void Session::record(State state, QString label) {
  state.label = std::move(label);
  state.id = state.content = ++lastId_;
  if (state.reference && !hasSameObjects(*state.reference, state.scene)) state.reference.reset();
  history_.add(std::move(state));
}

void Session::recordUnchanged(State state, QString label) {
  const std::uint64_t content = state.content;
  record(std::move(state), std::move(label));
  history_.current().content = content;
}

Session::State Session::stateOf(OpenedScene& scene, NamedPolicy policy) const {
  State state{.scene = std::exchange(scene.scene, {}),
              .policy = std::move(policy),
              .recording = std::exchange(scene.recording, {}),
              .task = scene.task};
  if (!history_.empty()) {
    state.taught = current().taught;
    state.bookmarks = current().bookmarks;
  }
  if (scene.reference) state.reference = std::make_shared<const Scene>(*scene.reference);
  return state;
}

void Session::replace(OpenedScene scene, NamedPolicy policy) {
  comeHome();
  State state = stateOf(scene, std::move(policy));
  if (scene.bookmarks) savedBookmarks_ = state.bookmarks = scene.bookmarks;
  const QString label = "open " + QString::fromStdString(scene.name);
  state.origin = std::make_shared<Origin>(std::move(scene), lastId_ + 1);
  push(std::move(state), label);
}

void Session::visit(OpenedScene scene, NamedPolicy policy) {
  State state = stateOf(scene, std::move(policy));
  state.origin = current().origin;
  shownOrigin_.reset();
  push(std::move(state), "jump to “" + QString::fromStdString(scene.name) + "”");
}

void Session::beginDetour(const Look& look) {
  if (home_) return;
  State first = current();
  first.origin = std::make_shared<Origin>(*first.origin);
  home_ = {std::exchange(history_, {}), look};
  history_.add(std::move(first));
}

void Session::comeHome() {
  if (!home_) return;
  const State away = current();
  history_ = std::move(home_->history);
  home_.reset();
  if (away.bookmarks == current().bookmarks) return;
  State state = current();
  state.bookmarks = away.bookmarks;
  recordUnchanged(std::move(state), "change of bookmarks");
}

std::optional<Look> Session::endDetour() {
  if (!home_) return {};
  Look look = home_->look;
  comeHome();
  refresh();
  return look;
}

void Session::returnTo(const Mark& mark) {
  State state = *mark;
  state.taught = current().taught;
  state.bookmarks = current().bookmarks;
  // The command may have been started again since.
  if (!state.policy.command.empty() && state.policy.command == ownPolicy().command) state.policy = ownPolicy();
  recordUnchanged(std::move(state), "reset");
  refresh();
}

void Session::setBookmarks(Bookmarks bookmarks, const QString& label) {
  State state = current();
  state.bookmarks = std::move(bookmarks);
  recordUnchanged(std::move(state), label);
  Q_EMIT changed();
}

void Session::setPolicy(NamedPolicy policy) {
  State state = current();
  state.policy = std::move(policy);
  state.overridesField = true;
  // A command that the user starts outlasts a detour.
  if (home_ && !state.policy.command.empty()) home_->history.current().policy = state.policy;
  // No file holds a command, so there is nothing new to save.
  if (!state.policy.command.empty() && state.isSaved()) state.origin->savedState = lastId_ + 1;
  push(std::move(state), "change of checkpoint");
}

void Session::showSavedField() {
  State state = current();
  if (std::exchange(state.overridesField, false)) push(std::move(state), "change of checkpoint");
}

void Session::amend(OpenedScene changed, const QString& label) {
  State state = current();
  if (changed.scene.objects.size() > state.scene.objects.size())
    picture_.selectedObject = countOf(changed.scene.objects) - 1;
  if (changed.recording.field != state.recording.field) state.overridesField = false;
  state.scene = std::move(changed.scene);
  state.recording = std::move(changed.recording);
  push(std::move(state), label);
}

void Session::showStep(Scene scene, Recording recording) {
  State state = current();
  state.scene = std::move(scene);
  state.recording = std::move(recording);
  if (state.isSaved()) state.origin->savedState = lastId_ + 1;
  if (state.id == steppedState_) history_.undo();
  steppedState_ = lastId_ + 1;
  push(std::move(state), "change of step");
}

void Session::relist(Recording recording) {
  history_.current().recording = std::move(recording);
  Q_EMIT changed();
}

void Session::moveObject(int object, const Pose& pose, Edit edit) {
  Scene scene = current().scene;
  scene.objects.at(object).pose = pose;
  const QString label = "move " + quotedName(scene.objects[object]);
  poseScene(std::move(scene), label, edit);
}

void Session::poseScene(Scene scene, const QString& label, Edit edit, std::shared_ptr<const Scene> reference) {
  State state = current();
  state.scene = std::move(scene);
  if (reference) state.reference = std::move(reference);
  if (edit == Edit::Continue && state.id == draggedState_) history_.undo();
  draggedState_ = lastId_ + 1;
  push(std::move(state), label);
}

void Session::removeObject(int object) {
  State state = current();
  const QString label = "remove " + quotedName(state.scene.objects.at(object));
  state.scene.objects.erase(state.scene.objects.begin() + object);
  picture_.selectedObject.reset();
  push(std::move(state), label);
}

void Session::setSensing(Sensing sensing) {
  if (sensing == current().scene.sensing) return;
  State state = current();
  state.scene.sensing = sensing;
  if (state.reference) {
    Scene reference = *state.reference;
    reference.sensing = sensing;
    state.reference = std::make_shared<const Scene>(std::move(reference));
  }
  push(std::move(state), "change of sensing");
}

void Session::teach(std::optional<Draft> draft, TaughtSteps taught, const QString& label, Edit edit) {
  State state = current();
  state.draft = std::move(draft);
  state.taught = std::move(taught);
  if (edit == Edit::Continue && state.id == draggedState_) history_.undo();
  draggedState_ = lastId_ + 1;
  recordUnchanged(std::move(state), label);
  Q_EMIT changed();
}

bool Session::holds(const Scene& scene) const {
  return std::ranges::is_permutation(current().scene.objects, scene.objects, {}, &SceneObject::geometry,
                                     &SceneObject::geometry);
}

void Session::stage(Scene scene, std::optional<Draft> draft, const QString& label) {
  State state = current();
  if (!holds(scene)) {
    state = {.origin = std::make_shared<Origin>(OpenedScene{.name = "Taught scene"}, lastId_ + 1),
             .policy = state.policy,
             .taught = state.taught,
             .bookmarks = state.bookmarks};
  }
  state.scene = std::move(scene);
  state.draft = std::move(draft);
  record(std::move(state), label);
  refresh();
}

void Session::improve(const std::shared_ptr<const Policy>& old, const NamedPolicy& better) {
  const auto improveAll = [&](History<State>& history) {
    for (State& state : history.all()) {
      if (state.policy.policy == old) state.policy = better;
    }
  };
  improveAll(history_);
  if (home_) improveAll(home_->history);
  if (shownPolicy_ != old) return;
  // The old answer stays until the new one has come.
  shownPolicy_ = better.policy;
  refresh();
}

void Session::pin(Sensing sensing) {
  State& state = history_.current();
  const bool seenAnew = std::exchange(state.scene.sensing, sensing) != sensing;
  state.reference = std::make_shared<const Scene>(state.scene);
  seenAnew ? refresh() : Q_EMIT changed();
}

void Session::undo() {
  if (history_.undo()) refresh();
}

void Session::redo() {
  if (history_.redo()) refresh();
}

void Session::saveAs(const Path& path, const Look& look) {
  writeSceneFile(path, fileOf(own(look)));
  savedBookmarks_ = bookmarks();
  Origin& origin = *ownState().origin;
  origin.opened.path = std::filesystem::absolute(path);
  origin.opened.name = path.filename().string();
  origin.savedState = ownState().content;
  Q_EMIT changed();
}

void Session::markUnsaved() {
  current().origin->savedState = 0;
  Q_EMIT changed();
}

void Session::dropAnswer() {
  inference_.cancel();
  picture_.answer.reset();
  picture_.problem.clear();
}

void Session::refresh() {
  const State& state = current();
  const auto field = state.shownField();
  const auto policy = field || state.lacksField() ? nullptr : state.policy.policy;
  const bool otherScene = std::exchange(shownOrigin_, state.origin) != state.origin;
  const bool otherField = std::exchange(shownField_, field) != field;
  // From one saved field to the next, the old answer and the chosen voxel stay until the new one is summed.
  if (std::exchange(shownPolicy_, policy) != policy || otherScene || state.lacksField()) dropAnswer();
  ++revision_;
  picture_.scene = state.scene;
  picture_.saved = field != nullptr;
  picture_.seenFromAbove = policy && policy->seesFromAbove();
  picture_.policyName = field ? "saved field" : state.lacksField() ? "none" : state.policy.title();
  picture_.hint = state.hint();
  // A gizmo about a whole scan would hide it.
  if (otherScene) {
    picture_.selectedObject =
        state.scene.objects.empty() || state.scene.objects[0].isCloud() ? std::nullopt : std::optional(0);
  }
  if (picture_.selectedObject >= countOf(state.scene.objects)) picture_.selectedObject.reset();
  if (!field || otherField || otherScene) {
    askedRevision_ = revision_;
    picture_.stale = !isBlank() && !state.lacksField();
    if (live_ || field) step();
  }
  Q_EMIT changed();
  if (otherScene) Q_EMIT replaced();
}

void Session::step() {
  if (!picture_.stale) return;
  const auto answer = [scene = current().scene, policy = shownPolicy_,
                       field = shownField_](const std::stop_token& stop) {
    return std::make_shared<const Answer>(
        scene, field ? decide(field->percept(stop), stop) : decide(*policy, observeFor(*policy, scene), stop));
  };
  inBackground(inference_, this, answer,
               [this, revision = askedRevision_](const auto& result, const std::string& problem) {
                 picture_.answer = result;
                 picture_.problem = problem;
                 picture_.stale = revision != askedRevision_;
                 Q_EMIT changed();
               });
}

void Session::cancel() {
  dropAnswer();
  picture_.problem = "it was cancelled";
  picture_.stale = true;
  Q_EMIT changed();
}

void Session::selectObject(std::optional<int> object) {
  picture_.selectedObject = object;
  Q_EMIT changed();
}

void Session::setLive(bool live) {
  live_ = live;
  if (live_) step();
  Q_EMIT changed();
}

}  // namespace fourtran

// Here, not in a unit of its own, which would parse all the headers again.
#include "moc_session.cpp"
