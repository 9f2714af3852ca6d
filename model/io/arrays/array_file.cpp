#include "model/io/arrays/array_file.h"

#include "model/io/arrays/npy.h"
#include "model/io/arrays/pickled_arrays.h"
#include "model/io/arrays/safetensors.h"

namespace fourtran {
namespace {

NamedArrays openArchive(const ZipMembers& members) {
  if (exportFormatOf(members)) throw InputError("this is an exported model, not data; give it with -c");
  NamedArrays arrays;
  if (const ByteSource* pickle = findMember(members, "/data.pkl")) {
    const ByteSource* order = findMember(members, "/byteorder");
    if (order != nullptr && order->peek(0, 3) == "big") throw InputError("it was saved on a big-endian machine");
    addPickledArrays(arrays, "", Pickle(pickle->whole()), members);
    return arrays;
  }
  for (const auto& [name, bytes] : members) {
    if (!name.ends_with(".npy") || name.starts_with("__MACOSX")) continue;
    const std::string key = name.substr(0, name.size() - 4);
    try {
      addNpy(arrays, key, bytes);
    } catch (const InputError& error) {
      throw InputError(std::format("\"{}\" cannot be read: {}", key, error.what()));
    }
  }
  return arrays;
}

}  // namespace

bool isArrayExtension(std::string_view extension) {
  constexpr std::array<std::string_view, 10> kExtensions{".npy", ".npz",  ".pt",  ".pth",    ".pt2",
                                                         ".ts",  ".ckpt", ".pkl", ".pickle", ".safetensors"};
  return std::ranges::count(kExtensions, extension) > 0;
}

NamedArrays openArrays(const ByteSource& bytes) {
  if (isSafetensors(bytes)) return openSafetensors(bytes);
  const std::string start = bytes.peek(0, 32);
  if (start.starts_with("PK")) return openArchive(openZip(bytes));
  if (start.starts_with('\x80') && start.contains("\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19")) {
    throw InputError("this is PyTorch's format from before version 1.6; load it and save it again with torch.save");
  }
  NamedArrays arrays;
  if (start.starts_with('\x80')) {
    addPickledArrays(arrays, "", Pickle(bytes.whole()));
  } else if (start.starts_with('\x93')) {
    addNpy(arrays, "", bytes);
  } else {
    throw InputError("this is not an .npz, .npy, torch.save, pickle or safetensors file");
  }
  return arrays;
}

NamedArrays openArrayFile(const Path& path) {
  return aboutFile(path, [&] { return openArrays(ByteSource::ofFile(path)); });
}

std::optional<ExportFormat> exportFormatOf(const ZipMembers& members) {
  if (findMember(members, "/constants.pkl") != nullptr) return ExportFormat::TorchScript;
  if (findMember(members, ".so") != nullptr) return ExportFormat::AotInductor;
  if (findMember(members, "/archive_format") || findMember(members, "serialized_exported_program.json")) {
    return ExportFormat::Uncompiled;
  }
  return {};
}

bool isStateDict(const NamedArrays& arrays) {
  const auto isParameter = [](const StoredArray& entry) {
    const std::string leaf = leafOf(entry.key);
    return leaf == "weight" || ((leaf == "weights" || leaf == "bias") && entry.key.size() > leaf.size());
  };
  const auto isData = [](const StoredArray& entry) {
    return entry.key == "points" || entry.key == "xyz" || entry.key == "field";
  };
  return std::ranges::any_of(arrays.entries(), isParameter) && std::ranges::none_of(arrays.entries(), isData);
}

InputError stateDictError(const NamedArrays& arrays) {
  return InputError(std::format("this is a state dict, with {}. {}", arrays.listing(), kStateDictAdvice));
}

}  // namespace fourtran
