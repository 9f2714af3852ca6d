#include "model/io/checkpoint_file.h"

#include <cstring>

#include "model/group/harmonics.h"
#include "model/io/json_fields.h"

namespace fourtran {
namespace {

constexpr const char* kCheckpointFormat = "fourtran-checkpoint";
constexpr const char* kCheckpointVersion = "1";
constexpr const char* kMetadata = "__metadata__";

Architecture parseArchitecture(const Json& metadata) {
  const Json sizes = parseJson(textField(metadata, "architecture"));
  const Json voxel{{"voxel_size", parseJson(textField(metadata, "voxel_size"))}};
  Architecture architecture{.voxelSize = numberField(voxel, "voxel_size", 1e-4, 1)};
  architecture.reach = numberField(sizes, "reach", architecture.voxelSize, 100 * architecture.voxelSize);
  architecture.shells = integerField(sizes, "shells", 1, 32);
  architecture.fineDegree = integerField(sizes, "fine_degree", 0, kMaxDegree);
  architecture.coarseDegree = integerField(sizes, "coarse_degree", 0, architecture.fineDegree);
  return architecture;
}

WeightArray parseTensor(const std::string& name, const Json& entry, std::string_view data) {
  if (textField(entry, "dtype") != "F32") throw InputError(std::format("the tensor {} is not float32", name));
  WeightArray array{.shape = field(entry, "shape").get<std::vector<std::int64_t>>()};
  const auto [begin, end] = field(entry, "data_offsets").get<std::array<std::uint64_t, 2>>();
  if (end > data.size()) {
    throw InputError(std::format("the file is truncated: it ends before the tensor {} does", name));
  }
  double bytes = sizeof(float);
  for (const std::int64_t side : array.shape) bytes *= static_cast<double>(side);
  if (begin > end || bytes != static_cast<double>(end - begin)) {
    throw InputError(std::format("the tensor {} has a size that does not fit its shape", name));
  }
  array.values.resize((end - begin) / sizeof(float));
  data.copy(reinterpret_cast<char*>(array.values.data()), end - begin, begin);
  return array;
}

}  // namespace

Checkpoint parseCheckpoint(std::string_view bytes) {
  std::uint64_t headerLength = 0;
  bytes.copy(reinterpret_cast<char*>(&headerLength), sizeof headerLength);
  if (bytes.size() <= sizeof headerLength || bytes[sizeof headerLength] != '{') {
    throw InputError("this is not a checkpoint: those are safetensors files, as `fourtran train` writes");
  }
  bytes.remove_prefix(sizeof headerLength);
  if (headerLength > bytes.size()) throw InputError("the file is truncated: it ends inside its header");
  const Json header = parseJson(bytes.substr(0, headerLength));
  try {
    const Json metadata = header.value(kMetadata, Json::object());
    if (metadata.value("format", "") != kCheckpointFormat) {
      throw InputError("this safetensors file is not a FourTran checkpoint: it was not written by `fourtran train`");
    }
    if (const std::string version = textField(metadata, "format_version"); version != kCheckpointVersion) {
      throw InputError(
          std::format("the checkpoint has format version {}, and this release reads {}", version, kCheckpointVersion));
    }
    Checkpoint checkpoint{.architecture = parseArchitecture(metadata),
                          .command = textField(metadata, "command"),
                          .seed = parseJson(textField(metadata, "seed")).get<std::uint64_t>()};
    for (const auto& [name, entry] : header.items()) {
      if (name != kMetadata) checkpoint.weights[name] = parseTensor(name, entry, bytes.substr(headerLength));
    }
    return checkpoint;
  } catch (const Json::exception& error) {
    throw InputError(std::format("the checkpoint's header is damaged: {}", error.what()));
  }
}

Checkpoint readCheckpoint(const Path& path) {
  return aboutFile(path, [&] { return parseCheckpoint(readFile(path)); });
}

void writeCheckpoint(const Path& path, const Checkpoint& checkpoint) {
  const Architecture& architecture = checkpoint.architecture;
  const Json sizes{{"reach", architecture.reach},
                   {"shells", architecture.shells},
                   {"coarse_degree", architecture.coarseDegree},
                   {"fine_degree", architecture.fineDegree}};
  // The format allows only text in metadata.
  Json header{{kMetadata,
               {{"format", kCheckpointFormat},
                {"format_version", kCheckpointVersion},
                {"architecture", sizes.dump()},
                {"voxel_size", std::format("{}", architecture.voxelSize)},
                {"command", checkpoint.command},
                {"seed", std::to_string(checkpoint.seed)}}}};
  std::string data;
  for (const auto& [name, array] : checkpoint.weights) {
    const std::size_t begin = data.size();
    data.append(reinterpret_cast<const char*>(array.values.data()), array.values.size() * sizeof(float));
    header[name] = {{"dtype", "F32"}, {"shape", array.shape}, {"data_offsets", {begin, data.size()}}};
  }
  std::string text = formatJson(header);
  text.append((8 - text.size() % 8) % 8, ' ');
  const std::uint64_t headerLength = text.size();
  writeFile(path, std::string(reinterpret_cast<const char*>(&headerLength), sizeof headerLength) + text + data);
}

}  // namespace fourtran
