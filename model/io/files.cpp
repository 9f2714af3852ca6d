#include "model/io/files.h"

#include <glib.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace fourtran {

std::string extensionOf(const Path& path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(), g_ascii_tolower);
  return extension;
}

std::string readFile(const Path& path) {
  constexpr std::uintmax_t kLargest = 2ULL << 30;
  std::error_code problem;
  const std::uintmax_t size = std::filesystem::file_size(path, problem);
  if (problem == std::errc::no_such_file_or_directory) throw FileError(path, "there is no such file");
  if (problem == std::errc::is_a_directory) throw FileError(path, "this is a folder, not a file");
  if (problem) throw FileError(path, "cannot be read: " + problem.message());
  if (size == 0) throw FileError(path, "the file is empty");
  if (size > kLargest) throw FileError(path, "the file is larger than the limit of 2 GiB");
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw FileError(path, "cannot be read: " + std::generic_category().message(errno));
  }
  if (bytes.starts_with("version https://git-lfs")) {
    throw FileError(path, "this is a Git LFS pointer, not the file itself; run `git lfs pull`");
  }
  return bytes;
}

void requireWritable(const Path& path) {
  if (path.empty()) throw InputError("the name of the file to write is empty");
  std::error_code ignored;
  const auto status = std::filesystem::status(path, ignored);
  if (std::filesystem::is_directory(status)) throw FileError(path, "this is a folder, not a file");
  // Renaming would replace a device or a pipe rather than write to it.
  if (std::filesystem::is_other(status)) throw FileError(path, "this is not a regular file");
  const Path folder = std::filesystem::absolute(path).parent_path();
  if (!std::filesystem::is_directory(folder, ignored)) {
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
