#include "model/io/npz.h"

#include <zip.h>

#include <algorithm>
#include <array>
#include <list>

namespace fourtran {
namespace {

constexpr zip_uint64_t kLargestArray = 2ULL << 30;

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

}  // namespace

NpzReader::NpzReader(const Path& path) : bytes_(readFile(path)) {
  zip_source_t* source = zip_source_buffer_create(bytes_.data(), bytes_.size(), 0, nullptr);
  zip_t* archive = zip_open_from_source(source, ZIP_RDONLY, nullptr);
  if (archive == nullptr) {
    zip_source_free(source);
    throw InputError(bytes_.starts_with("PK") ? "the archive is truncated or damaged"
                                              : "this is not an .npz archive, such as numpy.savez writes");
  }
  archive_.reset(archive, zip_discard);
}

std::vector<std::string> NpzReader::keys() const {
  std::vector<std::string> keys;
  for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
    if (const char* name = zip_get_name(archive_.get(), index, 0)) {
      keys.push_back(Path(name).replace_extension().string());
    }
  }
  return keys;
}

std::optional<NumericArray> NpzReader::find(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    zip_stat_t entry;
    if (zip_stat(archive_.get(), std::format("{}.npy", name).c_str(), ZIP_FL_NOCASE, &entry) != 0) continue;
    try {
      if (entry.size > kLargestArray) throw InputError("it is larger than the limit of 2 GiB");
      const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive_.get(), entry.index, 0),
                                                                    zip_fclose);
      if (!file) throw InputError(zip_strerror(archive_.get()));
      // Grown as data arrives, so that a false size allocates nothing. Reading to the end checks the CRC.
      std::string bytes;
      std::array<char, 1 << 16> block;
      while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
        if (count < 0 || bytes.size() > entry.size) throw InputError("its data is damaged");
        bytes.append(block.data(), count);
      }
      return parseNpy(bytes);
    } catch (const InputError& error) {
      throw InputError(std::format("\"{}\" cannot be read: {}", name, error.what()));
    }
  }
  return {};
}

NpzMember NpzMember::whole(std::string key, const std::string& bytes) {
  return {std::move(key), bytes.size(), [bytes] { return bytes; }};
}

NpzMember NpzMember::matrix(std::string key, const Rows<double>& values) {
  return whole(std::move(key),
               formatNpy({{values.rows(), values.cols()}, {values.data(), values.data() + values.size()}}));
}

void writeNpz(const Path& path, const std::vector<NpzMember>& members) {
  requireWritable(path);
  std::exception_ptr failure;
  std::list<MemberSource> sources;
  // libzip writes a temporary file, and renames it on closing.
  zip_t* archive = zip_open(std::filesystem::weakly_canonical(path).c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  if (archive == nullptr) throw FileError(path, "cannot be written");
  const auto add = [&](const NpzMember& member) {
    zip_source_t* source = zip_source_function(archive, MemberSource::serve, &sources.emplace_back(member, failure));
    const zip_int64_t index = zip_file_add(archive, (member.key + ".npy").c_str(), source, 0);
    return index >= 0 && zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, 1) == 0;
  };
  if (std::ranges::all_of(members, add) && zip_close(archive) == 0) return;
  const std::string cause = zip_strerror(archive);
  zip_discard(archive);
  if (failure) std::rethrow_exception(failure);
  throw FileError(path, "cannot be written: " + cause);
}

}  // namespace fourtran
