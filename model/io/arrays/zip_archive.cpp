#include "model/io/arrays/zip_archive.h"

#include <zip.h>

#include <algorithm>
#include <cstring>
#include <mutex>

namespace fourtran {
namespace {

class OpenZip {
 public:
  explicit OpenZip(ByteSource bytes) : bytes_(std::move(bytes)) {
    zip_source_t* source = zip_source_function_create(serve, this, nullptr);
    archive_ = zip_open_from_source(source, ZIP_RDONLY, nullptr);
    if (archive_ != nullptr) return;
    zip_source_free(source);
    throw InputError("the archive is truncated or damaged");
  }
  OpenZip(const OpenZip&) = delete;
  OpenZip& operator=(const OpenZip&) = delete;
  ~OpenZip() { zip_discard(archive_); }

  zip_t* archive() const { return archive_; }

  void fill(const zip_stat_t& member, std::uint64_t offset, std::span<char> out, const std::stop_token& stop) {
    const std::scoped_lock lock(mutex_);
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive_, member.index, 0),
                                                                  zip_fclose);
    if (!file) throw InputError(std::format("\"{}\" cannot be read: {}", member.name, zip_strerror(archive_)));
    const auto take = [&](char* into, std::uint64_t wanted, std::uint64_t expected) {
      throwIfStopped(stop);
      if (std::cmp_not_equal(zip_fread(file.get(), into, wanted), expected)) {
        throw InputError(std::format("the data of \"{}\" is truncated or damaged", member.name));
      }
    };
    std::array<char, 4096> skipped;
    for (std::uint64_t at = 0; at < offset; at += skipped.size()) {
      const std::uint64_t count = std::min<std::uint64_t>(skipped.size(), offset - at);
      take(skipped.data(), count, count);
    }
    for (std::uint64_t at = 0; at < out.size(); at += kReadBlock) {
      const std::uint64_t count = std::min(kReadBlock, out.size() - at);
      take(&out[at], count, count);
    }
    // The CRC is checked on trying to read past the end.
    if (offset + out.size() == member.size) take(skipped.data(), 1, 0);
  }

 private:
  static zip_int64_t serve(void* state, void* data, zip_uint64_t length, zip_source_cmd_t command) {
    auto& zip = *static_cast<OpenZip*>(state);
    switch (command) {
      case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
      case ZIP_SOURCE_STAT:
        static_cast<zip_stat_t*>(data)->size = zip.bytes_.size();
        static_cast<zip_stat_t*>(data)->valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
      case ZIP_SOURCE_TELL:
        return static_cast<zip_int64_t>(zip.position_);
      case ZIP_SOURCE_SEEK: {
        const zip_int64_t target =
            zip_source_seek_compute_offset(zip.position_, zip.bytes_.size(), data, length, nullptr);
        if (target >= 0) zip.position_ = target;
        return std::min<zip_int64_t>(target, 0);
      }
      case ZIP_SOURCE_READ:
        length = std::min(length, zip.bytes_.size() - zip.position_);
        // An exception must not unwind through C.
        try {
          zip.bytes_.read(zip.position_, {static_cast<char*>(data), length});
        } catch (const InputError&) {
          return -1;
        }
        zip.position_ += length;
        return static_cast<zip_int64_t>(length);
      default:
        return 0;
    }
  }

  ByteSource bytes_;
  std::uint64_t position_ = 0;
  zip_t* archive_ = nullptr;
  std::mutex mutex_;
};

}  // namespace

ZipMembers openZip(const ByteSource& bytes) {
  constexpr std::uint64_t kBestDeflation = 1032;
  const auto zip = std::make_shared<OpenZip>(bytes);
  ZipMembers members;
  for (zip_int64_t index = 0; index < zip_get_num_entries(zip->archive(), 0); ++index) {
    zip_stat_t member;
    if (zip_stat_index(zip->archive(), index, 0, &member) != 0 || member.name == nullptr) continue;
    const std::uint64_t ratio = member.comp_method == ZIP_CM_STORE ? 1 : kBestDeflation;
    if (member.comp_size > bytes.size() || member.size > ratio * member.comp_size) {
      throw InputError(std::format("the archive is damaged: \"{}\" claims more bytes than it can hold", member.name));
    }
    members.emplace_back(member.name, ByteSource(member.size, std::bind_front(&OpenZip::fill, zip, member)));
  }
  return members;
}

const ByteSource* findMember(const ZipMembers& members, std::string_view ending) {
  const auto found = std::ranges::find_if(members, [&](const auto& member) { return member.first.ends_with(ending); });
  return found == members.end() ? nullptr : &found->second;
}

}  // namespace fourtran
