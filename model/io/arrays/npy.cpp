#include "model/io/arrays/npy.h"

#include <glib.h>

#include <charconv>
#include <cstring>

#include "model/io/arrays/pickled_arrays.h"

namespace fourtran {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr std::uint64_t kLongestText = 1 << 20;

/// The text between `open` and `close` that follows `key` in the header's dictionary.
std::string_view valueOf(std::string_view header, std::string_view key, char open, std::string_view close) {
  const std::size_t start = header.find(open, header.find(':', header.find(key)));
  const std::size_t end = start == std::string_view::npos ? start : header.find_first_of(close, start + 1);
  if (end == std::string_view::npos) throw InputError(std::format("the array's header has no {}", key));
  return header.substr(start + 1, end - start - 1);
}

Shape parseShape(std::string_view text) {
  Shape shape;
  for (std::size_t at = 0; (at = text.find_first_not_of(", L", at)) != std::string_view::npos;) {
    const auto [end, error] = std::from_chars(&text[at], text.data() + text.size(), shape.emplace_back());
    if (error != std::errc()) throw InputError("the array's shape is malformed");
    at = end - text.data();
  }
  return shape;
}

/// NumPy keeps text as four bytes for each character, or as plain bytes, and pads it with zeros.
std::string decodeText(char kind, const std::string& bytes) {
  if (kind == 'S') return bytes.substr(0, bytes.find('\0'));
  std::vector<gunichar> characters(bytes.size() / sizeof(gunichar) + 1);
  bytes.copy(reinterpret_cast<char*>(characters.data()), bytes.size() - bytes.size() % sizeof(gunichar));
  const g_autofree char* text = g_ucs4_to_utf8(characters.data(), -1, nullptr, nullptr, nullptr);
  if (text == nullptr) throw InputError("an array's text is damaged");
  return text;
}

}  // namespace

StoredArray numpyEntry(std::string key, std::string_view code, const Shape& shape, ArrayOrder order,
                       const ByteSource& bytes, std::uint64_t offset) {
  const std::uint64_t count = elementCount(shape);
  const std::uint64_t available = bytes.size() - offset;
  const std::string_view bare = code.substr(std::min<std::size_t>(1, code.size()));
  if ((bare.starts_with('U') || bare.starts_with('S')) && count == 1 && available <= kLongestText) {
    return StoredArray::ofText(std::move(key), decodeText(bare.front(), bytes.peek(offset, available)));
  }
  const auto type = ElementType::named(bare);
  if (!type) return StoredArray::unreadable(std::move(key), std::format("its type is '{}', not plain numbers", code));
  const std::uint64_t needed = count * type->bytes();
  if (needed > available) {
    throw InputError(std::format("the array is truncated: its shape {} needs {} bytes, and it has {}", shapeText(shape),
                                 needed, available));
  }
  return {std::move(key), *type, shape, [=, bigEndian = code.starts_with('>')](const std::stop_token& stop) {
            return packedArray(*type, shape, order, bytes.load(offset, needed, stop), bigEndian);
          }};
}

void addNpy(NamedArrays& arrays, const std::string& key, const ByteSource& bytes) {
  const std::string start = bytes.peek(0, 12);
  if (!start.starts_with(kMagic)) throw InputError("it is not a NumPy array, such as numpy.save writes");
  std::uint32_t headerLength = 0;
  const std::size_t lengthBytes = start.size() == 12 && start[6] == 1 ? 2 : 4;
  if (start.size() == 12) std::memcpy(&headerLength, &start[8], lengthBytes);
  const std::uint64_t offset = 8 + lengthBytes + headerLength;
  if (offset > bytes.size()) throw InputError("the array is truncated inside its header");
  if (headerLength > kLongestText) throw InputError("the array's header is longer than the limit of 1 MiB");

  const std::string header = bytes.peek(8 + lengthBytes, headerLength);
  if (header.contains('[')) {
    arrays.add(StoredArray::unreadable(key, "it is a structured array; save its columns as one plain array"));
    return;
  }
  const std::string_view code = valueOf(header, "descr", '\'', "'");
  if (code == "|O") {
    addPickledArrays(arrays, key, Pickle(bytes.whole().substr(offset)));
    return;
  }
  const bool fortran = valueOf(header, "fortran_order", ':', ",}").contains("True");
  arrays.add(numpyEntry(key, code, parseShape(valueOf(header, "shape", '(', ")")),
                        fortran ? ArrayOrder::Fortran : ArrayOrder::C, bytes, offset));
}

std::string npyHeader(std::string_view code, const Shape& shape, ArrayOrder order) {
  std::string text = std::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}", code,
                                 order == ArrayOrder::C ? "False" : "True", shapeText(shape));
  // NumPy aligns the data to 64 bytes.
  text.append(63 - (10 + text.size()) % 64, ' ').push_back('\n');
  return std::string(kMagic) + '\1' + '\0' + static_cast<char>(text.size() % 256) +
         static_cast<char>(text.size() / 256) + text;
}

std::string formatNpy(const NumericArray& array) {
  return npyHeader("<f8", array.shape)
      .append(reinterpret_cast<const char*>(array.values.data()), array.values.size() * sizeof(double));
}

std::string formatNpyFloats(const Rows<float>& matrix) {
  return npyHeader("<f4", {matrix.rows(), matrix.cols()})
      .append(reinterpret_cast<const char*>(matrix.data()), matrix.size() * sizeof(float));
}

std::string formatNpyText(std::string_view ascii) {
  std::string bytes = npyHeader(std::format("<U{}", ascii.size()), {});
  for (const char character : ascii) bytes.append({character, 0, 0, 0});
  return bytes;
}

}  // namespace fourtran
