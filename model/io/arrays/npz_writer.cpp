#include "model/io/arrays/npz_writer.h"

#include <zip.h>

#include <algorithm>
#include <list>

namespace fourtran {
namespace {

/// Feeds one member to libzip, which pulls.
struct MemberSource {
  const NpzMember& member;
  std::exception_ptr& failure;
  std::string piece;
  std::size_t sent = 0;
  std::uint64_t total = 0;

  zip_int64_t read(char* out, std::size_t capacity) {
    if (total == member.size) return 0;
    if (sent == piece.size()) {
      piece = member.nextPiece();
      sent = 0;
    }
    const std::size_t count = piece.copy(out, capacity, sent);
    sent += count;
    total += count;
    return static_cast<zip_int64_t>(count);
  }

  static zip_int64_t serve(void* state, void* data, zip_uint64_t length, zip_source_cmd_t command) {
    auto& source = *static_cast<MemberSource*>(state);
    switch (command) {
      case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_READABLE;
      case ZIP_SOURCE_STAT:
        static_cast<zip_stat_t*>(data)->size = source.member.size;
        static_cast<zip_stat_t*>(data)->valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
      case ZIP_SOURCE_READ:
        // An exception must not unwind through C.
        try {
          return source.read(static_cast<char*>(data), length);
        } catch (...) {
          source.failure = std::current_exception();
          return -1;
        }
      default:
        return 0;
    }
  }
};

/// Writes the members and closes `archive`. Throws InputError, or what a member threw, having discarded it.
void fillArchive(zip_t* archive, const std::vector<NpzMember>& members, zip_int32_t method, const char* extension) {
  std::exception_ptr failure;
  std::list<MemberSource> sources;
  const auto add = [&](const NpzMember& member) {
    zip_source_t* source = zip_source_function(archive, MemberSource::serve, &sources.emplace_back(member, failure));
    const zip_int64_t index = zip_file_add(archive, (member.key + extension).c_str(), source, 0);
    return index >= 0 && zip_set_file_compression(archive, index, method, 1) == 0;
  };
  if (std::ranges::all_of(members, add) && zip_close(archive) == 0) return;
  const std::string cause = zip_strerror(archive);
  zip_discard(archive);
  if (failure) std::rethrow_exception(failure);
  throw InputError("cannot be written: " + cause);
}

}  // namespace

NpzMember NpzMember::whole(std::string key, std::string bytes) {
  return {std::move(key), bytes.size(), [bytes = std::move(bytes)] { return bytes; }};
}

NpzMember NpzMember::matrix(std::string key, const Rows<double>& values) {
  return whole(std::move(key),
               formatNpy(NumericArray{{values.rows(), values.cols()}, {values.data(), values.data() + values.size()}}));
}

void writeNpz(const Path& path, const std::vector<NpzMember>& members, const char* extension) {
  requireWritable(path);
  // libzip writes a temporary file, and renames it on closing.
  zip_t* archive = zip_open(std::filesystem::weakly_canonical(path).c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  if (archive == nullptr) throw FileError(path, "cannot be written");
  aboutFile(path, [&] { fillArchive(archive, members, ZIP_CM_DEFLATE, extension); });
}

std::string formatNpz(const std::vector<NpzMember>& members) {
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  zip_source_keep(buffer.get());
  fillArchive(zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr), members, ZIP_CM_STORE, ".npy");
  zip_stat_t written;
  zip_source_stat(buffer.get(), &written);
  std::string bytes(written.size, '\0');
  zip_source_open(buffer.get());
  zip_source_read(buffer.get(), bytes.data(), bytes.size());
  return bytes;
}

}  // namespace fourtran
