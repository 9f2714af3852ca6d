#pragma once

#include "model/io/files.h"

namespace fourtran {

enum class FileKind : std::uint8_t {
  Scene,
  /// As `fourtran train` writes.
  Checkpoint,
  /// A TorchScript or AOTInductor model. It is code.
  Export,
  StateDict,
  /// A mesh, a cloud, a voxel grid or a demonstration.
  Geometry,
  /// It may hold its observation too.
  Field,
  Folder,
};

/// By extension, and for a file of arrays by their names and shapes. Throws FileError, listing what can be opened, if
/// it is none of them.
FileKind kindOf(const Path& path, const Reading& reading = {});

}  // namespace fourtran
