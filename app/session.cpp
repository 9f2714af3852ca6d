#include "app/session.h"

#include "model/io/scene_file.h"
#include "model/tasks/catalogue.h"

namespace fourtran {
namespace {

constexpr std::size_t kHistoryLimit = 500;

QString quotedName(const SceneObject& object) {
  return "“" + QString::fromStdString(object.name) + "”";
}

}  // namespace

Session::Session(OpenedScene scene, NamedPolicy policy)
    : worker_([this](InferenceWorker::Result result) {
        QMetaObject::invokeMethod(this, [this, result = std::move(result)] { accept(result); }, Qt::QueuedConnection);
      }) {
  replace(std::move(scene), std::move(policy));
}

DocumentState Session::documentState() const {
  const State& state = current();
  return {.name = QString::fromStdString(state.origin->opened.name),
          .checkpoint = QString::fromStdString(Path(state.policy.name).stem().string()),
          .modified = state.id != state.origin->savedState,
          .live = live_,
          .undoText = position_ > 0 ? state.label : QString(),
          .redoText = position_ + 1 < history_.size() ? history_[position_ + 1].label : QString()};
}

OpenedScene Session::opened() const {
  OpenedScene opened = current().origin->opened;
  opened.scene = current().scene;
  return opened;
}

void Session::push(State state, QString label) {
  state.label = std::move(label);
  state.id = ++lastId_;
  if (!history_.empty()) history_.resize(position_ + 1);
  if (history_.size() == kHistoryLimit) history_.erase(history_.begin());
  position_ = history_.size();
  history_.push_back(std::move(state));
  refresh();
}

void Session::replace(OpenedScene scene, NamedPolicy policy) {
  Scene contents = std::exchange(scene.scene, {});
  const QString label = "open " + QString::fromStdString(scene.name);
  push({std::make_shared<Origin>(std::move(scene), lastId_ + 1), std::move(contents), std::move(policy)}, label);
}

void Session::setPolicy(NamedPolicy policy) {
  State state = current();
  state.policy = std::move(policy);
  push(std::move(state), "change of checkpoint");
}

void Session::addObjects(Scene scene) {
  State state = current();
  state.scene = std::move(scene);
  picture_.selectedObject = countOf(state.scene.objects) - 1;
  const QString label = "add " + quotedName(state.scene.objects.back());
  push(std::move(state), label);
}

void Session::moveObject(int object, const Pose& pose, Edit edit) {
  State state = current();
  state.scene.objects.at(object).pose = pose;
  const QString label = "move " + quotedName(state.scene.objects[object]);
  if (edit == Edit::Continue && state.id == draggedState_ && position_ > 0) --position_;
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
  push(std::move(state), "change of sensing");
}

void Session::undo() {
  if (position_ == 0) return;
  --position_;
  refresh();
}

void Session::redo() {
  if (position_ + 1 == history_.size()) return;
  ++position_;
  refresh();
}

void Session::saveAs(const Path& path) {
  writeSceneFile(path, {current().scene, current().policy.name});
  Origin& origin = *current().origin;
  origin.opened.path = std::filesystem::absolute(path);
  origin.opened.name = path.filename().string();
  origin.savedState = current().id;
  Q_EMIT changed();
}

void Session::refresh() {
  const State& state = current();
  const bool otherScene = std::exchange(shownOrigin_, state.origin) != state.origin;
  const bool otherPolicy = std::exchange(shownPolicy_, state.policy.policy) != state.policy.policy;
  ++revision_;
  if (otherScene || otherPolicy) {
    worker_.cancel();
    firstRelevant_ = revision_;
    picture_.answer.reset();
    picture_.problem.clear();
    picture_.pinnedVoxel.reset();
  }
  picture_.scene = state.scene;
  picture_.stale = true;
  const Task* task = state.origin->opened.task;
  const bool trainedForIt =
      task != nullptr && (task->name == state.policy.name || findTask(state.policy.name) == nullptr);
  picture_.hint = trainedForIt
                      ? task->hint
                      : "Drag an object or its rings. A policy's actions mean little on objects it was not trained on.";
  if (otherScene) picture_.selectedObject = 0;
  if (picture_.selectedObject >= countOf(state.scene.objects)) picture_.selectedObject.reset();
  if (live_) step();
  Q_EMIT changed();
  if (otherScene) Q_EMIT replaced();
}

void Session::step() {
  if (picture_.stale) worker_.submit({revision_, current().scene, current().policy.policy});
}

void Session::accept(const InferenceWorker::Result& result) {
  if (result.revision < firstRelevant_) return;
  picture_.answer = result.answer;
  picture_.problem = result.problem;
  picture_.stale = result.revision != revision_;
  Q_EMIT changed();
}

void Session::selectObject(std::optional<int> object) {
  picture_.selectedObject = object;
  Q_EMIT changed();
}

void Session::pinVoxel(const std::optional<Cell>& voxel) {
  picture_.pinnedVoxel = voxel;
  Q_EMIT changed();
}

void Session::setPhase(Phase phase) {
  // A voxel chosen for one field is seldom of interest in the other.
  if (std::exchange(picture_.phase, phase) != phase) picture_.pinnedVoxel.reset();
  Q_EMIT changed();
}

void Session::setLayers(const Layers& layers) {
  picture_.layers = layers;
  Q_EMIT changed();
}

void Session::setTheme(const Theme& theme) {
  picture_.theme = theme;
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
