#include "app/sources.h"

#include <QResource>
#include <charconv>

#include "model/io/checkpoint_file.h"
#include "model/io/geometry_file.h"
#include "model/io/scene_file.h"
#include "model/policy/fourier_transporter.h"
#include "model/tasks/catalogue.h"

namespace fourtran {
namespace {

bool isOnDisk(const std::string& name) {
  std::error_code ignored;
  return std::filesystem::exists(name, ignored);
}

/// A word with no folder or extension that names no file is taken to be meant as a task.
bool looksLikeTask(const std::string& word) {
  return findTask(word) != nullptr || (word.find_first_of("/.") == std::string::npos && !isOnDisk(word));
}

bool namesEpisode(const std::string& name) {
  return !isOnDisk(name) && looksLikeTask(name.substr(0, name.find(':')));
}

OpenedScene openWholeScene(const std::string& name) {
  if (!namesEpisode(name)) {
    SceneFile file = readSceneFile(name);
    return {std::move(file.scene), Path(name).filename().string(), std::move(file.checkpoint),
            std::filesystem::absolute(name)};
  }
  const Task& task = taskNamed(name.substr(0, name.find(':')));
  if (name == task.name) return openEpisode(task);
  const std::string_view digits = std::string_view(name).substr(task.name.size() + 1);
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), seed);
  if (error != std::errc() || end != digits.end()) {
    throw InputError(std::format("\"{}\" needs a whole number as its seed, as in {}:7", name, task.name));
  }
  return openEpisode(task, seed);
}

}  // namespace

Checkpoint loadCheckpoint(const std::string& name) {
  if (!looksLikeTask(name)) return readCheckpoint(name);
  const QResource bundled(QString::fromStdString(std::format(":/checkpoints/{}.safetensors", taskNamed(name).name)));
  return parseCheckpoint(bundled.uncompressedData().toStdString());
}

NamedPolicy loadPolicy(const std::string& name) {
  const Checkpoint checkpoint = loadCheckpoint(name);
  return {findTask(name) ? name : std::filesystem::absolute(name).string(),
          aboutFile(name, [&] { return makeFourierTransporter(checkpoint); })};
}

OpenedScene openEpisode(const Task& task, std::optional<std::uint64_t> seed) {
  return {.scene = seed ? episodeScene(task, *seed) : showcaseScene(task),
          .name = seed ? std::format("{}:{}", task.name, *seed) : task.name,
          .checkpoint = task.name,
          .task = &task,
          .seed = seed};
}

bool namesScene(const std::string& name) {
  return namesEpisode(name) || kindOf(name) == FileKind::Scene;
}

OpenedScene openScene(const std::vector<std::string>& names, OpenedScene base, const std::set<Path>& inMillimetres) {
  if (std::ranges::count_if(names, namesScene) > 1) throw InputError("only one scene can be open at a time");
  if (const auto whole = std::ranges::find_if(names, namesScene); whole != names.end()) base = openWholeScene(*whole);
  for (const std::string& name : names) {
    if (namesScene(name)) continue;
    if (kindOf(name) == FileKind::Checkpoint) {
      throw FileError(name, "this is a checkpoint, not a scene; give it with -c");
    }
    addGeometryFile(base.scene, {name, inMillimetres.contains(name) ? 0.001 : 1});
    if (base.name.empty()) base.name = base.scene.objects.back().name;
  }
  return base;
}

}  // namespace fourtran
