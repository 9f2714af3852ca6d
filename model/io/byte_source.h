#pragma once

#include <functional>
#include <memory>
#include <span>

#include "model/io/files.h"

namespace fourtran {

/// Bytes in a file, an archive or memory, which are read only when asked for. Reads throw InputError or Cancelled.
class ByteSource {
 public:
  using Fill = std::function<void(std::uint64_t offset, std::span<char> out, const std::stop_token& stop)>;

  ByteSource(std::uint64_t size, Fill fill) : size_(size), fill_(std::move(fill)) {}

  /// The file is copied from, never mapped: a training run may cut it short at any moment.
  /// Throws FileError if it is missing, a folder, empty, unreadable or a Git LFS pointer.
  static ByteSource ofFile(const Path& path);
  static ByteSource of(std::string bytes);

  std::uint64_t size() const { return size_; }
  void read(std::uint64_t offset, std::span<char> out, const std::stop_token& stop = {}) const;

  /// Up to `count` bytes, and fewer at the end.
  std::string peek(std::uint64_t offset, std::uint64_t count) const;

  /// Throws InputError above 2 GiB.
  std::string whole() const;

  /// Throws InputError, having allocated nothing, unless all these bytes are there.
  std::shared_ptr<char[]> load(std::uint64_t offset, std::uint64_t count, const std::stop_token& stop) const;

 private:
  void requireRange(std::uint64_t offset, std::uint64_t count) const;

  std::uint64_t size_;
  Fill fill_;
};

/// Long reads look at their stop token after each block of this size.
constexpr std::size_t kReadBlock = 16 << 20;

}  // namespace fourtran
