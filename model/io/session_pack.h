#pragma once

#include "model/io/scene_file.h"

namespace fourtran {

/// A pack is a zip archive of a session and every file that it reads.

constexpr const char* kPackExtension = ".fourtran";

inline bool isPack(const Path& path) {
  return extensionOf(path) == kPackExtension;
}

/// Throws InputError, and Cancelled when stopped. Any old file is then whole.
void writePack(const Path& path, SceneFile session, const std::stop_token& stop = {});

/// Unpacks it into a folder of its own beside it, unless that is there already, and gives the session's file in it.
/// Throws FileError, and Cancelled when stopped. Nothing is then left behind.
Path unpack(const Path& path, const std::stop_token& stop = {});

}  // namespace fourtran
