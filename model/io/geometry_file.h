#pragma once

#include "model/io/files.h"
#include "model/scene/scene.h"

namespace fourtran {

enum class FileKind : std::uint8_t { Scene, Checkpoint, Geometry };

/// By extension. Throws FileError, listing what can be opened, if it is none of them.
FileKind kindOf(const Path& path);

/// A mesh or a cloud, at the size that its file gives times `source.scale`. Throws FileError.
std::shared_ptr<const Geometry> readGeometry(const GeometryFile& source);

/// Adds the file to `scene` as an object. The first cloud keeps its own frame, and brings its workspace and table.
/// Anything else is stood at a free spot. Throws FileError, and then `scene` is unchanged.
void addGeometryFile(Scene& scene, const GeometryFile& source);

/// Geometry that is too large for any workspace: most likely its unit is the millimetre.
class OversizedError : public FileError {
 public:
  OversizedError(const Path& path, const Eigen::Vector3d& size);

  const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace fourtran
