#include "app/sources.h"

#include <charconv>

#include "app/planar_files.h"
#include "model/io/file_kind.h"
#include "model/io/geometry_file.h"
#include "model/io/session_pack.h"
#include "model/tasks/catalogue.h"

namespace fourtran {
namespace {

bool namesEpisode(const std::string& name) {
  return !isOnDisk(name) && looksLikeTask(name.substr(0, name.find(':')));
}

OpenedScene openMoment(const SceneFile& file, const std::stop_token& stop) {
  OpenedScene opened{.scene = file.scene,
                     .name = file.name,
                     .checkpoint = file.checkpoint,
                     .task = findTask(file.task),
                     .reference = file.reference,
                     .fault = file.fault};
  if (!file.view.is_null()) opened.look = Look::parse(file.view, file.scene);
  if (!file.field) return opened;
  try {
    opened.recording = listRecording(file.field->path, file.field->reading, file.field->step);
    readShownField(opened.recording, opened.scene, opened.scene.lattice, stop);
  } catch (const InputError& error) {
    throw InputError(std::format("its field: {}", error.what()));
  }
  return opened;
}

OpenedScene openBookmark(SceneFile file, const std::stop_token& stop) {
  try {
    if (file.problem.empty()) return openMoment(file, stop);
  } catch (const InputError& error) {
    file.problem = error.what();
  }
  return {.name = file.name, .unopened = std::make_shared<const SceneFile>(file)};
}

SceneFile fileOfMoment(const OpenedScene& opened) {
  if (opened.unopened) return *opened.unopened;
  const auto& field = opened.recording.field;
  return {.scene = opened.scene,
          .checkpoint = opened.checkpoint,
          .field = field ? std::optional(field->file()) : std::nullopt,
          .reference = opened.reference,
          .fault = opened.fault,
          .task = opened.task != nullptr ? opened.task->name : "",
          .view = opened.look ? opened.look->json() : Json()};
}

OpenedScene openSceneFile(const std::string& name, const std::stop_token& stop) {
  const SceneFile file = readSceneFile(isPack(name) ? unpack(name, stop) : Path(name));
  return aboutFile(name, [&] {
    OpenedScene opened = openMoment(file, stop);
    opened.name = Path(name).filename().string();
    // Saving must not write over a report or a pack.
    if (!isReport(name) && !isPack(name)) opened.path = std::filesystem::absolute(name);
    std::vector<OpenedScene> bookmarks;
    bookmarks.reserve(file.bookmarks.size());
    for (const SceneFile& bookmark : file.bookmarks) bookmarks.push_back(openBookmark(bookmark, stop));
    if (!bookmarks.empty()) opened.bookmarks = std::make_shared<const std::vector<OpenedScene>>(std::move(bookmarks));
    return opened;
  });
}

OpenedScene openWholeScene(const std::string& name, const std::stop_token& stop) {
  if (!namesEpisode(name)) return openSceneFile(name, stop);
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

void addRecording(OpenedScene& base, const std::string& name, const OpenOptions& options, bool alone,
                  const std::stop_token& stop) {
  const Recording recording = listRecording(enclosingData(name), options.of(name), options.step);
  if (alone && bringsScene(recording)) base = {};
  base.scene = withoutStep(base);
  base.recording = recording;
  readShownStep(base.recording, base.scene, stop);
  if (base.name.empty()) base.name = base.recording.path.filename().string();
}

}  // namespace

std::string unopenedBookmarks(const OpenedScene& opened) {
  std::string lines;
  if (!opened.bookmarks) return lines;
  for (const OpenedScene& bookmark : *opened.bookmarks) {
    if (bookmark.unopened)
      lines +=
          std::format("{}The bookmark “{}”: {}", lines.empty() ? "" : "\n", bookmark.name, bookmark.unopened->problem);
  }
  return lines;
}

SceneFile fileOf(const OpenedScene& opened) {
  SceneFile file = fileOfMoment(opened);
  if (!opened.bookmarks) return file;
  for (const OpenedScene& bookmark : *opened.bookmarks)
    file.bookmarks.emplace_back(fileOfMoment(bookmark)).name = bookmark.name;
  return file;
}

OpenedScene openEpisode(const Task& task, std::optional<std::uint64_t> seed) {
  return {.scene = seed ? episodeScene(task, *seed) : showcaseScene(task),
          .name = seed ? std::format("{}:{}", task.name, *seed) : task.name,
          .checkpoint = task.name,
          .task = &task,
          .seed = seed};
}

bool namesScene(const std::string& name) {
  return namesEpisode(name) || ((extensionOf(name) == ".json" || isReport(name) || isPack(name)) && !isFolder(name));
}

Scene withoutStep(const OpenedScene& opened) {
  Scene scene = opened.scene;
  std::erase_if(scene.objects, [&](const SceneObject& object) { return opened.recording.owns(object); });
  return scene;
}

OpenedScene openScene(std::vector<std::string> names, OpenOptions options, OpenedScene base,
                      const std::stop_token& stop) {
  if (std::ranges::count_if(names, namesScene) > 1) throw InputError("only one scene can be open at a time");
  if (const auto whole = std::ranges::find_if(names, namesScene); whole != names.end())
    base = openWholeScene(*whole, stop);
  joinPlanarFiles(names, options);
  std::optional<std::string> recorded;
  for (const std::string& name : names) {
    if (namesScene(name)) continue;
    const Path path = enclosingData(name);
    const FileKind kind = kindOf(path, options.of(name));
    if (kind == FileKind::Checkpoint || kind == FileKind::Export) {
      throw FileError(name, "this is a checkpoint, not a scene; give it with -c");
    }
    if (kind == FileKind::Field || kind == FileKind::Folder) {
      if (std::exchange(recorded, name))
        throw InputError("only one field or folder can be open at a time; open the folder that holds them");
      continue;
    }
    askingAbout(name, [&] {
      const std::string note = addGeometryFile(base.scene, {.path = path, .reading = options.of(name)});
      if (!note.empty()) base.recording.note = note;
    });
    if (base.name.empty()) base.name = base.scene.objects.back().name;
  }
  if (options.step && !recorded) throw InputError("--step needs a folder, or a field with a batch axis");
  if (!recorded) return base;

  askingAbout(*recorded, [&] { addRecording(base, *recorded, options, names.size() == 1, stop); });
  return base;
}

}  // namespace fourtran
