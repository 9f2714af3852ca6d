#pragma once

#include "model/io/files.h"
#include "model/scene/scene.h"

namespace fourtran {

/// A scene, and which checkpoint it was being looked at with.
struct SceneFile {
  Scene scene;
  /// A bundled task's name or a file's path; empty if the file does not say.
  std::string checkpoint;
};

/// The file holds paths relative to itself; in memory they are absolute. Both throw FileError.
SceneFile readSceneFile(const Path& path);
void writeSceneFile(const Path& path, const SceneFile& contents);

}  // namespace fourtran
