#include "model/io/files.h"

#include <glib.h>
#include <unistd.h>

#include "model/io/byte_source.h"
#include "model/io/text.h"

namespace fourtran {

bool isOnDisk(const Path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

bool isFile(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

bool isFolder(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

std::string extensionOf(const Path& path) {
  return lowerCase(path.extension().string());
}

std::string readFile(const Path& path) {
  return aboutFile(path, [&] { return ByteSource::ofFile(path).whole(); });
}

void requireWritable(const Path& path) {
  if (path.empty()) throw InputError("the name of the file to write is empty");
  std::error_code ignored;
  const auto status = std::filesystem::status(path, ignored);
  if (std::filesystem::is_directory(status)) throw FileError(path, "this is a folder, not a file");
  // Renaming would replace a device or a pipe rather than write to it.
  if (std::filesystem::is_other(status)) throw FileError(path, "this is not a regular file");
  const Path folder = std::filesystem::absolute(path).parent_path();
  if (!isFolder(folder)) {
    throw FileError(path, "cannot be written: there is no such folder");
  }
  if (access(folder.c_str(), W_OK) != 0) {
    throw FileError(path, "cannot be written: " + std::generic_category().message(errno));
  }
}

void writeFile(const Path& path, std::string_view bytes) {
  requireWritable(path);
  g_autoptr(GError) error = nullptr;
  // Through a link to the file that it names, so that the link survives.
  const Path target = std::filesystem::weakly_canonical(path);
  if (g_file_set_contents(target.c_str(), bytes.data(), static_cast<gssize>(bytes.size()), &error) == 0) {
    throw FileError(path, std::format("cannot be written: {}", error->message));
  }
}

}  // namespace fourtran
