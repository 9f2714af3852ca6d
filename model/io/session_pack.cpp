#include "model/io/session_pack.h"

#include <glib.h>

#include "model/io/arrays/npz_writer.h"
#include "model/io/arrays/zip_archive.h"
#include "model/io/data/edf.h"
#include "model/io/mesh_file.h"
#include "model/tasks/catalogue.h"

namespace fourtran {
namespace {

constexpr const char* kSessionMember = "session.json";
constexpr std::size_t kMostPackedFiles = 100'000;
constexpr std::uint64_t kMostPackedBytes = 8ULL << 30;

bool staysInside(const Path& name) {
  return !name.empty() && name.is_relative() && std::ranges::count(name, Path("..")) == 0;
}

void requireWithinLimits(std::size_t files, std::uint64_t bytes) {
  if (files > kMostPackedFiles || bytes > kMostPackedBytes)
    throw InputError("a pack holds at most 100,000 files and 8 GiB");
}

/// All that is read for `path`, but for hidden and empty files.
std::set<Path> filesBehind(const Path& path) {
  if (isMeshExtension(extensionOf(path))) {
    MeshParts parts{.beside = {path}};
    aboutFile(path, [&] { return readMeshes(path, parts); });
    if (parts.absolute.empty()) return parts.beside;
    throw FileError(path, std::format("it names its texture by the whole path {}, which no other machine has",
                                      parts.absolute.begin()->string()));
  }
  const Path folder = path.extension() == ".pt" && isEdfCloud(path.parent_path()) ? path.parent_path() : path;
  if (!isFolder(folder)) return {path};
  std::set<Path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.file_size() > 0 && !entry.path().filename().string().starts_with('.'))
      files.insert(entry.path());
  }
  return files;
}

/// Gives each file a folder in the pack, which it shares with the files that it names.
class Packer {
 public:
  /// The folder that the session's paths are made to lie in.
  static constexpr const char* kRoot = "/fourtran-pack";

  explicit Packer(std::stop_token stop) : stop_(std::move(stop)) {}

  void gather(SceneFile& session) {
    if (!session.problem.empty()) throw InputError(std::format("the bookmark “{}”: {}", session.name, session.problem));
    if (!session.checkpoint.empty() && findTask(session.checkpoint) == nullptr)
      session.checkpoint = packed(session.checkpoint);
    if (session.field) session.field->path = packed(session.field->path);
    for (SceneObject& object : session.scene.objects) {
      auto* file = std::get_if<GeometryFile>(&object.source);
      if (file == nullptr) continue;
      file->path = packed(file->path);
      if (!file->reading.colorImage.empty()) file->reading.colorImage = packed(file->reading.colorImage);
    }
  }

  std::vector<NpzMember> members;

 private:
  Path packed(const Path& given) {
    const auto whole = [](const Path& path) { return std::filesystem::absolute(path).lexically_normal(); };
    const Path path = whole(given);
    if (const auto known = places_.find(path); known != places_.end()) return known->second;
    std::set<Path> files;
    Path top = path.parent_path();
    for (const Path& file : filesBehind(path)) {
      files.insert(whole(file));
      while (!staysInside(whole(file).lexically_relative(top))) top = top.parent_path();
    }
    const Path home = Path("files") / std::to_string(places_.size() + 1);
    for (const Path& file : files) add(file, home / file.lexically_relative(top));
    return places_[path] = kRoot / home / path.lexically_relative(top);
  }

  void add(const Path& file, const Path& name) {
    throwIfStopped(stop_);
    const std::uint64_t size = ByteSource::ofFile(file).size();
    requireWithinLimits(members.size() + 2, bytes_ += size);
    members.push_back({name.generic_string(), size, [file, size, stop = stop_] {
                         throwIfStopped(stop);
                         std::string bytes = readFile(file);
                         if (bytes.size() != size) throw FileError(file, "it changed while it was being packed");
                         return bytes;
                       }});
  }

  std::stop_token stop_;
  std::map<Path, Path> places_;
  std::uint64_t bytes_ = 0;
};

/// A pack from elsewhere must not make this machine's own files part of its session.
void requireOwnFiles(Json session) {
  forEachPath(session, [](const Json& path) {
    if (!staysInside(path.get<std::string>()))
      throw InputError(std::format("its session names {}, which is outside the pack", formatJson(path)));
  });
}

void requireSoundPack(const ZipMembers& members) {
  std::uint64_t bytes = 0;
  for (const auto& [name, member] : members) {
    if (!staysInside(name)) throw InputError(std::format("it holds \"{}\", which would lie outside its folder", name));
    requireWithinLimits(members.size(), bytes += member.size());
  }
  const auto isSession = [](const auto& member) { return Path(member.first).lexically_normal() == kSessionMember; };
  if (std::ranges::count_if(members, isSession) != 1)
    throw InputError(std::format("this is not a packed session: it must hold one {}", kSessionMember));
  requireOwnFiles(parseJson(std::ranges::find_if(members, isSession)->second.whole()));
}

/// A zip archive ends in its list of members with their checksums, so a pack that has changed gets another folder.
Path folderFor(const Path& path, const ByteSource& bytes) {
  constexpr std::uint64_t kListBytes = 16 << 20;
  const std::string list = bytes.peek(bytes.size() - std::min(bytes.size(), kListBytes), kListBytes);
  g_autofree char* digest =
      g_compute_checksum_for_data(G_CHECKSUM_SHA256, reinterpret_cast<const guchar*>(list.data()), list.size());
  return path.parent_path() / std::format("{}.unpacked-{:.8}", path.stem().string(), digest);
}

void extract(const ZipMembers& members, const Path& folder, const std::stop_token& stop) {
  std::string unfinished = folder.string() + ".XXXXXX";
  if (g_mkdtemp_full(unfinished.data(), 0777) == nullptr) {
    throw InputError("it is unpacked beside itself, and no folder can be made there: " +
                     std::generic_category().message(errno));
  }
  std::error_code problem;
  try {
    for (const auto& [name, member] : members) {
      throwIfStopped(stop);
      const Path file = Path(unfinished) / name;
      std::filesystem::create_directories(file.parent_path(), problem);
      if (file.has_filename()) writeFile(file, member.whole());
    }
    std::filesystem::rename(unfinished, folder, problem);
    if (problem) throw FileError(folder, "the pack cannot be unpacked here: " + problem.message());
  } catch (...) {
    std::filesystem::remove_all(unfinished, problem);
    throw;
  }
}

}  // namespace

void writePack(const Path& path, SceneFile session, const std::stop_token& stop) {
  requireWritable(path);
  Packer packer(stop);
  packer.gather(session);
  for (SceneFile& bookmark : session.bookmarks) packer.gather(bookmark);
  packer.members.push_back(NpzMember::whole(kSessionMember, sceneText(session, Packer::kRoot)));
  writeNpz(path, packer.members, "");
}

Path unpack(const Path& path, const std::stop_token& stop) {
  return aboutFile(path, [&] {
    const ByteSource bytes = ByteSource::ofFile(path);
    const ZipMembers members = openZip(bytes);
    requireSoundPack(members);
    const Path folder = folderFor(std::filesystem::absolute(path), bytes);
    if (!isFile(folder / kSessionMember)) extract(members, folder, stop);
    return folder / kSessionMember;
  });
}

}  // namespace fourtran
