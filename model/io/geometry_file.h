#pragma once

#include "model/io/files.h"
#include "model/scene/workspace.h"

namespace fourtran {

/// A mesh, a cloud or a step of an episode, at the size that its file gives times `source.scale`, and unposed.
/// Throws FileError or Ambiguity.
SceneObject readObject(const GeometryFile& source);

enum class Siting : std::uint8_t {
  /// A cloud that is alone keeps its own frame. Anything else is stood at a free spot.
  Free,
  /// It keeps its own frame, as it must beside its field.
  OwnFrame,
};

/// Adds the file to `scene` as an object, in the unit and with the up axis of `source.reading`. The first cloud brings
/// its workspace and table, and the workspace grows for a large mesh. Returns a sentence on what had to be assumed.
/// Throws FileError, or Ambiguity for geometry too large to be in metres, and then `scene` is unchanged.
std::string addGeometryFile(Scene& scene, GeometryFile source, Siting siting = Siting::Free);

}  // namespace fourtran
