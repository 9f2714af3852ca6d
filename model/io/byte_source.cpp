#include "model/io/byte_source.h"

#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>

namespace fourtran {
namespace {

struct OpenFile {
  explicit OpenFile(const Path& path) : descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor < 0) throw FileError(path, "cannot be read: " + std::generic_category().message(errno));
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { close(descriptor); }

  void fill(std::uint64_t offset, std::span<char> out, const std::stop_token& stop) const {
    while (!out.empty()) {
      throwIfStopped(stop);
      const ssize_t count = pread(descriptor, out.data(), std::min(out.size(), kReadBlock), static_cast<off_t>(offset));
      if (count < 0) throw InputError("cannot be read: " + std::generic_category().message(errno));
      if (count == 0) throw InputError("the file was truncated while it was being read");
      offset += count;
      out = out.subspan(count);
    }
  }

  int descriptor;
};

}  // namespace

ByteSource ByteSource::ofFile(const Path& path) {
  std::error_code problem;
  const std::uintmax_t size = std::filesystem::file_size(path, problem);
  if (problem == std::errc::no_such_file_or_directory) throw FileError(path, "there is no such file");
  if (problem == std::errc::is_a_directory) throw FileError(path, "this is a folder, not a file");
  if (problem) throw FileError(path, "cannot be read: " + problem.message());
  if (size == 0) throw FileError(path, "the file is empty");
  ByteSource source(size, std::bind_front(&OpenFile::fill, std::make_shared<const OpenFile>(path)));
  if (source.peek(0, 64).starts_with("version https://git-lfs")) {
    throw FileError(path, "this is a Git LFS pointer, not the file itself; run `git lfs pull`");
  }
  return source;
}

ByteSource ByteSource::of(std::string bytes) {
  const auto held = std::make_shared<const std::string>(std::move(bytes));
  return {held->size(), [held](std::uint64_t offset, std::span<char> out, const std::stop_token&) {
            held->copy(out.data(), out.size(), offset);
          }};
}

void ByteSource::requireRange(std::uint64_t offset, std::uint64_t count) const {
  if (offset > size_ || count > size_ - offset) throw InputError("the file is truncated");
}

void ByteSource::read(std::uint64_t offset, std::span<char> out, const std::stop_token& stop) const {
  requireRange(offset, out.size());
  if (!out.empty()) fill_(offset, out, stop);
}

std::string ByteSource::peek(std::uint64_t offset, std::uint64_t count) const {
  offset = std::min(offset, size_);
  std::string bytes(std::min(count, size_ - offset), '\0');
  read(offset, bytes);
  return bytes;
}

std::string ByteSource::whole() const {
  if (size_ > 2ULL << 30) throw InputError("the file is larger than the limit of 2 GiB");
  return peek(0, size_);
}

std::shared_ptr<char[]> ByteSource::load(std::uint64_t offset, std::uint64_t count, const std::stop_token& stop) const {
  requireRange(offset, count);
  if (count > 16ULL << 30) throw InputError("the array is larger than the limit of 16 GiB");
  // Beside gigabytes, each thread's freed buffers are better given back than kept for reuse.
  if (count > 1ULL << 30) {
    for (const int setting : {M_MMAP_THRESHOLD, M_TRIM_THRESHOLD}) {
      mallopt(setting, 2 << 20);  // NOLINT(concurrency-mt-unsafe)
    }
  }
  // Not zeroed, so that no memory is used until its bytes have come.
  std::shared_ptr<char[]> bytes(new (std::nothrow) char[count]);
  if (!bytes) throw InputError(std::format("there is not enough memory for an array of {} MB", count / 1'000'000));
  read(offset, {bytes.get(), count}, stop);
  return bytes;
}

}  // namespace fourtran
