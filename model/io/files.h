#pragma once

#include <filesystem>
#include <format>
#include <string>

#include "model/io/ambiguity.h"

namespace fourtran {

using Path = std::filesystem::path;

/// An InputError that already says which file it is about.
class FileError : public InputError {
 public:
  FileError(const Path& path, std::string_view cause) : InputError(std::format("{}: {}", path.string(), cause)) {}
};

/// Runs `work`, and puts the file's name in front of any InputError that lacks one.
template <class Work>
auto aboutFile(const Path& path, Work work) {
  try {
    return work();
  } catch (const FileError&) {
    throw;
  } catch (const Ambiguity& ambiguity) {
    if (!ambiguity.path().empty()) throw;
    throw Ambiguity(ambiguity.question(), path);
  } catch (const InputError& error) {
    throw FileError(path, error.what());
  }
}

/// These follow links, and are false for anything that cannot be looked at.
bool isOnDisk(const Path& path);
bool isFile(const Path& path);
bool isFolder(const Path& path);

/// In lower case, with its dot.
std::string extensionOf(const Path& path);

/// Throws FileError if it is missing, a folder, empty, unreadable, larger than 2 GiB, or a Git LFS pointer.
std::string readFile(const Path& path);

/// Throws FileError now if `writeFile(path, ...)` could not succeed, so that long work is not lost at its end.
void requireWritable(const Path& path);

/// Writes beside `path` and renames, so a failure leaves any old file whole. Throws FileError.
void writeFile(const Path& path, std::string_view bytes);

}  // namespace fourtran
