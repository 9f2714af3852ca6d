#include "model/io/npy.h"

#include <Eigen/Core>
#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <format>
#include <map>

#include "model/base/error.h"

namespace fourtran {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";

template <class Stored>
std::vector<double> decode(std::string_view data, bool bigEndian) {
  std::vector<double> values(data.size() / sizeof(Stored));
  for (std::size_t index = 0; index < values.size(); ++index) {
    std::array<char, sizeof(Stored)> bytes;
    std::memcpy(bytes.data(), &data[index * sizeof(Stored)], sizeof(Stored));
    if (bigEndian) std::ranges::reverse(bytes);
    values[index] = static_cast<double>(std::bit_cast<Stored>(bytes));
  }
  return values;
}

/// The text between `open` and `close` that follows `key` in the header's dictionary.
std::string_view valueOf(std::string_view header, std::string_view key, char open, char close) {
  const std::size_t start = header.find(open, header.find(':', header.find(key)));
  const std::size_t end = start == std::string_view::npos ? start : header.find(close, start + 1);
  if (end == std::string_view::npos) throw InputError(std::format("the array's header has no {}", key));
  return header.substr(start + 1, end - start - 1);
}

std::vector<std::int64_t> parseShape(std::string_view text) {
  std::vector<std::int64_t> shape;
  for (std::size_t at = 0; (at = text.find_first_not_of(", ", at)) != std::string_view::npos;) {
    const auto [end, error] = std::from_chars(&text[at], text.data() + text.size(), shape.emplace_back());
    if (error != std::errc() || shape.back() < 0) throw InputError("the array's shape is malformed");
    at = end - text.data();
  }
  return shape;
}

std::vector<double> fromFortranOrder(const std::vector<double>& stored, const std::vector<std::int64_t>& shape) {
  std::vector<double> values(stored.size());
  for (std::int64_t index = 0; index < std::ssize(stored); ++index) {
    std::int64_t rest = index;
    std::int64_t target = 0;
    for (const std::int64_t side : shape) {
      target = target * side + rest % side;
      rest /= side;
    }
    values[target] = stored[index];
  }
  return values;
}

}  // namespace

std::string NumericArray::shapeText() const {
  std::string text = "(";
  for (const std::int64_t side : shape) text += std::format("{}{}", text.size() > 1 ? ", " : "", side);
  return text + (shape.size() == 1 ? ",)" : ")");
}

NumericArray parseNpy(std::string_view bytes) {
  static const std::map<std::string_view, std::vector<double> (*)(std::string_view, bool)> decoders{
      {"f2", decode<Eigen::half>},   {"f4", decode<float>},        {"f8", decode<double>},
      {"i1", decode<std::int8_t>},   {"i2", decode<std::int16_t>}, {"i4", decode<std::int32_t>},
      {"i8", decode<std::int64_t>},  {"u1", decode<std::uint8_t>}, {"u2", decode<std::uint16_t>},
      {"u4", decode<std::uint32_t>}, {"u8", decode<std::uint64_t>}};
  if (!bytes.starts_with(kMagic) || bytes.size() < 12) throw InputError("it is not a NumPy array");
  const std::size_t lengthBytes = bytes[6] == 1 ? 2 : 4;
  std::uint32_t headerLength = 0;
  std::memcpy(&headerLength, &bytes[8], lengthBytes);
  bytes.remove_prefix(8 + lengthBytes);
  if (headerLength > bytes.size()) throw InputError("the array is truncated inside its header");
  const std::string_view header = bytes.substr(0, headerLength);
  bytes.remove_prefix(headerLength);

  const std::string_view type = valueOf(header, "descr", '\'', '\'');
  const auto decoder = type.empty() ? decoders.end() : decoders.find(type.substr(1));
  if (decoder == decoders.end()) {
    throw InputError(std::format("the array's type is '{}', not plain floats or integers", type));
  }
  NumericArray array{.shape = parseShape(valueOf(header, "shape", '(', ')')), .storedAsIntegers = type[1] != 'f'};
  // In floating point, so that an absurd shape cannot overflow.
  double needed = type[2] - '0';
  for (const std::int64_t side : array.shape) needed *= static_cast<double>(side);
  if (!(needed <= static_cast<double>(bytes.size()))) {
    throw InputError(std::format("the array is truncated: its shape {} needs more than its {} bytes", array.shapeText(),
                                 bytes.size()));
  }
  array.values = decoder->second(bytes.substr(0, static_cast<std::size_t>(needed)), type[0] == '>');
  if (valueOf(header, "fortran_order", ':', ',').ends_with("True")) {
    array.values = fromFortranOrder(array.values, array.shape);
  }
  return array;
}

std::string npyHeader(std::string_view type, const std::vector<std::int64_t>& shape, ArrayOrder order) {
  std::string text = std::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}", type,
                                 order == ArrayOrder::C ? "False" : "True", NumericArray{shape}.shapeText());
  // NumPy aligns the data to 64 bytes.
  text.append(63 - (10 + text.size()) % 64, ' ').push_back('\n');
  return std::string(kMagic) + '\1' + '\0' + static_cast<char>(text.size() % 256) +
         static_cast<char>(text.size() / 256) + text;
}

std::string formatNpy(const NumericArray& array) {
  return npyHeader("<f8", array.shape)
      .append(reinterpret_cast<const char*>(array.values.data()), array.values.size() * sizeof(double));
}

}  // namespace fourtran
