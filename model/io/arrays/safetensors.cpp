#include "model/io/arrays/safetensors.h"

#include "model/io/json_fields.h"

namespace fourtran {
namespace {

constexpr std::uint64_t kLengthBytes = 8;

StoredArray tensorEntry(const std::string& name, const Json& entry, const ByteSource& bytes, std::uint64_t dataStart) {
  const Shape shape = field(entry, "shape");
  const auto [begin, end] = field(entry, "data_offsets").get<std::array<std::uint64_t, 2>>();
  if (end > bytes.size() - dataStart) {
    throw InputError(std::format("the file is truncated: it ends before the tensor {} does", name));
  }
  const auto type = ElementType::named(textField(entry, "dtype"));
  if (!type) return StoredArray::unreadable(name, "its type is " + textField(entry, "dtype"));
  if (begin > end || std::cmp_not_equal(elementCount(shape) * type->bytes(), end - begin)) {
    throw InputError(std::format("the tensor {} has a size that does not fit its shape", name));
  }
  return {name, *type, shape, [=](const std::stop_token& stop) {
            return packedArray(*type, shape, ArrayOrder::C, bytes.load(dataStart + begin, end - begin, stop));
          }};
}

}  // namespace

bool isSafetensors(const ByteSource& bytes) {
  return bytes.peek(kLengthBytes - 2, 3) == std::string_view("\0\0{", 3);
}

NamedArrays openSafetensors(const ByteSource& bytes) {
  std::uint64_t headerLength = 0;
  bytes.read(0, {reinterpret_cast<char*>(&headerLength), kLengthBytes});
  if (headerLength > bytes.size() - kLengthBytes) throw InputError("the file is truncated: it ends inside its header");
  if (headerLength > 4 << 20) throw InputError("the header is longer than the limit of 4 MiB");
  const Json header = parseJson(bytes.peek(kLengthBytes, headerLength));
  NamedArrays arrays;
  try {
    for (const auto& [name, entry] : header.items()) {
      if (name != "__metadata__") {
        arrays.add(tensorEntry(name, entry, bytes, kLengthBytes + headerLength));
      } else if (entry.is_object()) {
        for (const auto& [key, text] : entry.items()) arrays.add(StoredArray::ofText(key, text));
      }
    }
  } catch (const Json::exception& error) {
    throw InputError(std::format("the header is damaged: {}", error.what()));
  }
  return arrays;
}

}  // namespace fourtran
