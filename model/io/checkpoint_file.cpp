#include "model/io/checkpoint_file.h"

#include "model/group/harmonics.h"
#include "model/io/arrays/safetensors.h"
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
  architecture.cropReach = sizes.contains("crop_reach")
                               ? numberField(sizes, "crop_reach", architecture.voxelSize, 100 * architecture.voxelSize)
                               : architecture.reach;
  architecture.worldFrame = sizes.contains("world_frame") && sizes["world_frame"] == true;
  architecture.findsCentre = sizes.contains("finds_centre") && sizes["finds_centre"] == true;
  if (sizes.contains("group")) architecture.group = &RotationGroup::named(textField(sizes, "group"));
  architecture.shells = integerField(sizes, "shells", 1, 32);
  architecture.fineDegree = integerField(sizes, "fine_degree", 0, kMaxDegree);
  architecture.coarseDegree = integerField(sizes, "coarse_degree", 0, architecture.fineDegree);
  return architecture;
}

WeightArray readWeights(const StoredArray& entry) {
  if (entry.type.number != Number::Float) throw InputError(std::format("the tensor {} is not float32", entry.key));
  const NumericArray array = entry.numbers();
  return {array.shape, {array.values.begin(), array.values.end()}};
}

}  // namespace

bool isCheckpoint(const NamedArrays& arrays) {
  const StoredArray* format = arrays.find({"format"});
  return format != nullptr && format->text == kCheckpointFormat;
}

Checkpoint parseCheckpoint(std::string bytes) {
  const ByteSource source = ByteSource::of(std::move(bytes));
  if (!isSafetensors(source)) {
    throw InputError("this is not a checkpoint: those are safetensors files, as `fourtran train` writes");
  }
  const NamedArrays arrays = openSafetensors(source);
  if (!isCheckpoint(arrays)) {
    throw InputError("this safetensors file is not a FourTran checkpoint: it was not written by `fourtran train`");
  }
  Json metadata;
  for (const StoredArray& entry : arrays.entries()) {
    if (entry.text) metadata[entry.key] = *entry.text;
  }
  if (const std::string version = textField(metadata, "format_version"); version != kCheckpointVersion) {
    throw InputError(
        std::format("the checkpoint has format version {}, and this release reads {}", version, kCheckpointVersion));
  }
  const Json seed = parseJson(textField(metadata, "seed"));
  if (!seed.is_number_unsigned()) throw InputError("\"seed\" must be a whole number");
  Checkpoint checkpoint{
      .architecture = parseArchitecture(metadata), .command = textField(metadata, "command"), .seed = seed};
  for (const StoredArray& entry : arrays.entries()) {
    if (!entry.text) checkpoint.weights[entry.key] = readWeights(entry);
  }
  return checkpoint;
}

Checkpoint readCheckpoint(const Path& path) {
  return aboutFile(path, [&] { return parseCheckpoint(readFile(path)); });
}

void writeCheckpoint(const Path& path, const Checkpoint& checkpoint) {
  const Architecture& architecture = checkpoint.architecture;
  const Json sizes{{"group", architecture.group->name()},        {"reach", architecture.reach},
                   {"crop_reach", architecture.cropReach},       {"world_frame", architecture.worldFrame},
                   {"finds_centre", architecture.findsCentre},   {"shells", architecture.shells},
                   {"coarse_degree", architecture.coarseDegree}, {"fine_degree", architecture.fineDegree}};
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
