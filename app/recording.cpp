#include "app/recording.h"

#include <QHash>

#include "model/io/arrays/array_file.h"
#include "model/io/data/cloud_file.h"
#include "model/io/fields/field_keys.h"
#include "model/io/file_kind.h"
#include "model/io/geometry_file.h"

namespace fourtran {
namespace {

std::size_t stampOfEntry(const std::filesystem::directory_entry& entry) {
  std::error_code ignored;
  return qHashMulti(0, entry.path().native(), entry.file_size(ignored),
                    entry.last_write_time(ignored).time_since_epoch().count());
}

bool hasField(const StepSource& step, const Reading& reading) {
  return kindOf(step.path, reading) == FileKind::Field;
}

/// The newest file of a folder may be half written.
std::optional<int> newestBareField(const Recording& recording) {
  for (int index = countOf(recording.steps) - 1; index >= std::max(0, countOf(recording.steps) - 2); --index) {
    try {
      const StepSource& step = recording.steps[index];
      if (!hasField(step, recording.reading) || holdsScene(openArrayFile(step.path))) return {};
      return index;
    } catch (const InputError&) {
      continue;
    }
  }
  return {};
}

}  // namespace

bool Recording::owns(const SceneObject& object) const {
  const auto* file = std::get_if<GeometryFile>(&object.source);
  return file != nullptr && !steps.empty() && StepSource{file->path, file->step} == shown();
}

std::size_t stampOf(const Path& path) {
  std::error_code problem;
  if (!isFolder(path)) return stampOfEntry(std::filesystem::directory_entry(path, problem));
  std::size_t stamp = 0;
  for (std::filesystem::directory_iterator entry(path, problem), end; !problem && entry != end;
       entry.increment(problem)) {
    if (!entry->path().filename().string().starts_with('.')) stamp += stampOfEntry(*entry);
  }
  return stamp;
}

Recording listRecording(const Path& path, const Reading& reading, std::optional<int> step) {
  Recording recording{.path = std::filesystem::absolute(path).lexically_normal(), .reading = reading};
  if (!recording.path.has_filename()) recording.path = recording.path.parent_path();
  recording.stamp = stampOf(recording.path);
  if (isFolder(path)) {
    recording.steps = listSteps(recording.path);
  } else {
    const int batch = aboutFile(path, [&] { return FieldArrays(openArrayFile(path), reading, {}).batchSize(); });
    for (int index = 0; index < batch; ++index) recording.steps.push_back({recording.path, index});
  }
  if (step && (*step < 0 || *step >= countOf(recording.steps))) {
    throw FileError(path, std::format("there is no step {}: they run from 0 to {}", *step, recording.steps.size() - 1));
  }
  recording.index = step ? *step : isFolder(path) ? newestBareField(recording).value_or(0) : 0;
  return recording;
}

bool bringsScene(const Recording& recording) {
  return !hasField(recording.shown(), recording.reading) || holdsScene(openArrayFile(recording.shown().path));
}

void readShownField(Recording& recording, const Scene& scene, const Lattice& workspace, const std::stop_token& stop) {
  const StepSource& step = recording.shown();
  recording.stepStamp = stampOf(step.path);
  recording.field =
      std::make_shared<const SavedField>(FieldFile{step.path, step.index, recording.reading}, workspace, scene, stop);
  recording.note = recording.field->placement().note;
  if (step.path != recording.path && recording.field->batchSize() > 1) {
    recording.note += std::format("{}This is the first of a batch of {}; open the file itself for the others.",
                                  recording.note.empty() ? "" : " ", recording.field->batchSize());
  }
}

void readShownStep(Recording& recording, Scene& scene, const std::stop_token& stop) {
  const StepSource& step = recording.shown();
  GeometryFile observation{.path = step.path, .step = step.index, .reading = recording.reading};
  if (!hasField(step, recording.reading)) {
    recording.stepStamp = stampOf(step.path);
    recording.field.reset();
    recording.note = addGeometryFile(scene, observation, Siting::OwnFrame);
    return;
  }
  const NamedArrays arrays = openArrayFile(step.path);
  aboutFile(step.path, [&] { return FieldArrays(arrays, recording.reading, {}).placement(); });
  // A scene that was given says more than the network's input does.
  if (holdsScene(arrays) || (scene.objects.empty() && holdsObservation(arrays, recording.reading))) {
    // A field is in metres with Z up, and its observation must stay with it.
    observation.reading.unit = "m";
    observation.reading.up.clear();
    addGeometryFile(scene, observation, Siting::OwnFrame);
  }
  readShownField(recording, scene, scene.objects.empty() ? emptyWorkspace() : scene.lattice, stop);
  if (scene.objects.empty()) {
    scene.lattice = asWorkspace(recording.field->placement().layout.lattice);
    scene.support.reset();
  }
}

Recording relisted(const Recording& recording) {
  const Recording listed = listRecording(recording.path, recording.reading, 0);
  Recording now = recording;
  now.steps = listed.steps;
  now.stamp = listed.stamp;
  const auto same = std::ranges::find(now.steps, recording.shown());
  const bool follows = isFolder(now.path) && recording.index + 1 == countOf(recording.steps);
  now.index = static_cast<int>((follows || same == now.steps.end() ? now.steps.end() - 1 : same) - now.steps.begin());
  return now;
}

}  // namespace fourtran
