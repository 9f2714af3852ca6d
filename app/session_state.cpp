#include "app/session_state.h"

#include "model/tasks/catalogue.h"

namespace fourtran {

OpenedScene SessionState::opened() const {
  OpenedScene opened = origin->opened;
  opened.scene = scene;
  opened.recording = recording;
  opened.task = task;
  return opened;
}

OpenedScene SessionState::whole(const Look& look, const Bookmarks& kept) const {
  OpenedScene whole = opened();
  whole.checkpoint = policy.name;
  whole.fault = policy.planted();
  whole.recording.field = shownField();
  whole.reference = look.lab && reference ? std::optional(*reference) : std::nullopt;
  whole.look = look;
  whole.bookmarks = kept;
  return whole;
}

bool SessionState::lacksField() const {
  return !overridesField && !recording.field && std::ranges::any_of(scene.objects, [&](const SceneObject& object) {
    const Record& record = object.record;
    return recording.owns(object) && (record.executedPick || record.executedPlace || record.success);
  });
}

StepState SessionState::steps() const {
  if (recording.steps.empty()) return {};
  const Path& path = recording.shown().path;
  const Path name = path == recording.path ? path.filename() : path.lexically_relative(recording.path);
  const auto observed =
      std::ranges::find_if(scene.objects, [&](const SceneObject& object) { return recording.owns(object); });
  const Record record = observed == scene.objects.end() ? Record() : observed->record;
  return {countOf(recording.steps),
          recording.index,
          QString::fromStdString(name.string()),
          record.frame,
          record.frames,
          record.success};
}

std::string SessionState::hint() const {
  const std::string& note = recording.note;
  if (isBlank()) return "Open a file, drop one here, or choose a task.";
  if (lacksField()) return "No field was recorded in this step. Choose a policy to run one on it.";
  if (shownField()) {
    return note.empty() ? "A saved field. Click the heat for a voxel's rotations. It does not follow the objects."
                        : note;
  }
  if (!note.empty() && !recording.field) return note;
  if (task != nullptr && task->name == policy.name) return task->hint;
  return findTask(policy.name) == nullptr
             ? "Drag an object, or click it for its rings, and see whether the action follows."
             : "Drag an object, or click it for its rings. A policy's actions mean little on objects it was not "
               "trained on.";
}

}  // namespace fourtran
