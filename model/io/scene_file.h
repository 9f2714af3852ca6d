#pragma once

#include "model/io/files.h"
#include "model/io/json_fields.h"
#include "model/policy/fault.h"
#include "model/scene/scene.h"

namespace fourtran {

/// A saved field, and how it is read.
struct FieldFile {
  Path path;
  /// Which entry of a batch.
  int step = 0;
  Reading reading;
};

constexpr int kMostBookmarks = 50;

/// A scene, and how it was being looked at: a session.
struct SceneFile {  // NOLINT(misc-no-recursion)
  Scene scene;
  /// A bundled task's name or a file's path; empty if the file does not say.
  std::string checkpoint;
  /// Set if a saved field was shown in place of a policy's.
  std::optional<FieldFile> field;
  /// The same objects where they were pinned, if the symmetry lab had a reference.
  std::optional<Scene> reference;
  /// Planted in the checkpoint.
  Fault fault = Fault::None;
  /// The bundled task that it is an episode of; empty if none.
  std::string task;
  /// The camera, the selection and the layers, for whoever draws it. Null if the file does not say.
  Json view;
  /// Each has a name, and no bookmarks of its own.
  std::vector<SceneFile> bookmarks;
  std::string name;
  /// Of a bookmark that could not be read: why, and its JSON with whole paths, which is written again as it is.
  std::string problem;
  Json unread;
};

/// The file holds paths relative to itself; in memory they are absolute. Both throw FileError.
SceneFile readSceneFile(const Path& path);
void writeSceneFile(const Path& path, const SceneFile& contents);

/// Calls `visit` with each string of a scene's JSON that names a file.
void forEachPath(Json& scene, const std::function<void(Json&)>& visit);

/// An element for the page at `path`, which `readSceneFile` then opens as these contents.
std::string sceneElement(const Path& path, const SceneFile& contents);
/// Whether it is a page rather than JSON, by its extension.
bool isReport(const Path& path);

/// The text of a scene file that lies in `folder`. Throws InputError.
SceneFile parseScene(std::string_view text, const Path& folder);
std::string sceneText(const SceneFile& contents, const Path& folder);

}  // namespace fourtran
