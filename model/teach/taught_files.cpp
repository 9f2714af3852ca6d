#include "model/teach/taught_files.h"

#include "model/io/data/cloud_file.h"
#include "model/io/data/steps.h"
#include "model/io/scene_file.h"
#include "model/teach/coach.h"

namespace fourtran {
namespace {

bool haveOneSource(const SceneObject& a, const SceneObject& b) {
  const auto* shape = std::get_if<BuiltInShape>(&a.source);
  if (const auto* other = std::get_if<BuiltInShape>(&b.source); shape != nullptr || other != nullptr) {
    return shape != nullptr && other != nullptr && shape->name == other->name && shape->color == other->color &&
           a.name == b.name;
  }
  const auto& file = std::get<GeometryFile>(a.source);
  const auto& other = std::get<GeometryFile>(b.source);
  std::error_code ignored;
  return std::filesystem::equivalent(file.path, other.path, ignored) && file.scale == other.scale &&
         file.step == other.step && file.cuts.empty() && other.cuts.empty();
}

/// Two copies of one file in a scene stay two objects.
void shareGeometry(Scene& scene, std::vector<SceneObject>& known) {
  std::vector<SceneObject> free = known;
  for (SceneObject& object : scene.objects) {
    const auto same =
        std::ranges::find_if(free, [&](const SceneObject& other) { return haveOneSource(object, other); });
    if (same == free.end()) {
      known.push_back(object);
    } else {
      object.geometry = same->geometry;
      free.erase(same);
    }
  }
}

}  // namespace

void writeTaughtSteps(const Path& folder, const TaughtSteps& steps) {
  for (const auto& step : steps) {
    Scene scene = step->scene;
    // Which is how the file says that it is planar.
    if (step->draft.planar) scene.sensing = Sensing::TopDown;
    const auto [pick, place] = step->draft.action(scene);
    writeSceneFile(folder / (step->name + ".json"), {scene});
    writeCloudFile(folder / (step->name + ".npz"), {observe(scene).cloud(), {pick, place}});
  }
}

TaughtSteps readTaughtSteps(const Path& folder, const Scene& open) {
  std::vector<SceneObject> known = open.objects;
  TaughtSteps steps;
  for (const StepSource& source : listSteps(folder)) {
    const Path scenePath = Path(source.path).replace_extension(".json");
    if (!isFile(scenePath)) {
      throw FileError(
          source.path,
          "it has no scene beside it, so it was not saved by the Teach panel. `fourtran train --data` reads it");
    }
    Scene scene = readSceneFile(scenePath).scene;
    shareGeometry(scene, known);
    const Record record = readStep(source, {}).record;
    if (!record.pick || !record.place || scene.objects.size() < 2)
      throw FileError(source.path, "a demonstration needs two poses, and two objects in its scene");
    const Draft draft = Draft::of(scene, {*record.pick, *record.place}, scene.sensing == Sensing::TopDown);
    steps.push_back(
        std::make_shared<const TaughtStep>(source.path.stem().string(), scene, draft, flawOf(scene, draft)));
  }
  return steps;
}

}  // namespace fourtran
