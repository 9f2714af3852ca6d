#include "model/io/data/pcd.h"

#include <lzf.h>

#include <bit>
#include <cstring>
#include <map>

#include "model/io/arrays/array.h"
#include "model/io/data/columns.h"
#include "model/io/text.h"

namespace fourtran {
namespace {

struct PcdField {
  std::string name;
  ElementType type;
  std::int64_t count = 1;
  /// Where it starts in one point: in values for text, and in bytes.
  std::int64_t column = 0;
  std::int64_t offset = 0;

  bool isPackedColor() const { return (name == "rgb" || name == "rgba") && type.bytes() == 4; }
};

struct PcdHeader {
  /// x, y and z, then no colour, a packed one, or red, green and blue.
  std::vector<PcdField> wanted;
  std::int64_t points = 0;
  std::int64_t columns = 0;
  std::int64_t pointBytes = 0;
  std::string encoding;
};

using PcdLines = std::map<std::string, std::vector<std::string_view>>;

std::int64_t pcdCount(const PcdLines& lines, const char* keyword, std::size_t index, double highest) {
  const auto line = lines.find(lowerCase(keyword));
  const auto value =
      line == lines.end() || index >= line->second.size() ? std::nullopt : parseNumber(line->second[index]);
  if (!value || !(*value >= 0 && *value <= highest) || *value != std::floor(*value)) {
    throw InputError(
        std::format("the PCD header's {} is missing, short, or not a whole number up to {:.0f}", keyword, highest));
  }
  return static_cast<std::int64_t>(*value);
}

PcdLines takePcdLines(std::string_view& bytes) {
  PcdLines lines;
  while (!lines.contains("data")) {
    if (bytes.empty() || lines.size() > 100) {
      throw InputError("this is not a PCD file, or it is truncated: its header has no DATA line");
    }
    const std::vector<std::string_view> words = wordsOf(takeLine(bytes));
    if (!words.empty() && !words.front().starts_with('#'))
      lines[lowerCase(words.front())] = {words.begin() + 1, words.end()};
  }
  return lines;
}

PcdHeader takePcdHeader(std::string_view& bytes) {
  PcdLines lines = takePcdLines(bytes);
  PcdHeader header{.encoding = lines["data"].empty() ? "" : lowerCase(lines["data"].front())};
  const std::vector<std::string_view>& names = lines["fields"];
  if (lines["type"].size() != names.size()) throw InputError("the PCD header's TYPE does not match its FIELDS");
  std::map<std::string, PcdField> fields;
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string code = lowerCase(lines["type"][index]) + std::to_string(pcdCount(lines, "SIZE", index, 8));
    const auto type = ElementType::named(code);
    if (!type || type->complex)
      throw InputError(std::format("the PCD field {} has the unknown type {}", names[index], code));
    const PcdField field{lowerCase(names[index]), *type,
                         lines.contains("count") ? pcdCount(lines, "COUNT", index, 1e5) : 1, header.columns,
                         header.pointBytes};
    if (field.count > 0) fields.emplace(field.name, field);
    header.columns += field.count;
    header.pointBytes += field.count * type->bytes();
  }
  if (header.pointBytes > 1 << 20) throw InputError("a point of the PCD is larger than the limit of 1 MiB");
  const auto want = [&](std::initializer_list<const char*> group) {
    if (!std::ranges::all_of(group, [&](const char* name) { return fields.contains(name); })) return false;
    for (const char* name : group) header.wanted.push_back(fields[name]);
    return true;
  };
  if (!want({"x", "y", "z"})) throw InputError("the PCD has no x, y and z fields");
  std::erase_if(fields,
                [](const auto& entry) { return entry.first.starts_with("rgb") && !entry.second.isPackedColor(); });
  if (!want({"rgb"}) && !want({"rgba"}) && !want({"r", "g", "b"})) want({"red", "green", "blue"});
  const double count = lines.contains("points")
                           ? static_cast<double>(pcdCount(lines, "POINTS", 0, 1e15))
                           : static_cast<double>(pcdCount(lines, "WIDTH", 0, 1e9) * pcdCount(lines, "HEIGHT", 0, 1e9));
  requirePointCount(count);
  header.points = static_cast<std::int64_t>(count);
  return header;
}

InputError truncatedPcd(const PcdHeader& header) {
  return InputError(
      std::format("the file is truncated: it does not hold the {} points that it declares", header.points));
}

/// These give a column for each wanted field. A packed colour is its 32 bits, as a whole number.
Rows<double> readPcdText(const PcdHeader& header, std::string_view body) {
  if (2 * header.points * header.columns > std::ssize(body) + 1) throw truncatedPcd(header);
  Rows<double> table(header.points, countOf(header.wanted));
  for (Eigen::Index row = 0; row < table.rows();) {
    if (body.empty()) throw truncatedPcd(header);
    const std::vector<std::string_view> words = wordsOf(takeLine(body));
    if (words.empty() || words.front().starts_with('#')) continue;
    if (std::ssize(words) != header.columns) {
      if (body.empty()) throw truncatedPcd(header);
      throw InputError(std::format("point {} has {} values between blanks, and the header declares {}", row + 1,
                                   words.size(), header.columns));
    }
    for (int index = 0; index < table.cols(); ++index) {
      const PcdField& field = header.wanted[index];
      const auto value = parseNumber(words[field.column]);
      if (!value)
        throw InputError(std::format("point {} has \"{:.40}\", which is not a number", row + 1, words[field.column]));
      table(row, index) = field.isPackedColor() && !field.type.isInteger()
                              ? std::bit_cast<std::uint32_t>(static_cast<float>(*value))
                              : *value;
    }
    ++row;
  }
  return table;
}

Rows<double> readPcdBinary(const PcdHeader& header, std::string_view body, bool byField) {
  if (header.points * header.pointBytes > std::ssize(body)) throw truncatedPcd(header);
  Rows<double> table(header.points, countOf(header.wanted));
  for (int index = 0; index < table.cols(); ++index) {
    const PcdField& field = header.wanted[index];
    const std::int64_t first = byField ? field.offset * header.points : field.offset;
    const std::int64_t stride = byField ? field.count * field.type.bytes() : header.pointBytes;
    visitNumber(field.isPackedColor() ? Number::U32 : field.type.number, [&](auto stored) {
      for (Eigen::Index row = 0; row < table.rows(); ++row) {
        std::memcpy(static_cast<void*>(&stored), &body[first + row * stride], sizeof stored);
        table(row, index) = static_cast<double>(stored);
      }
    });
  }
  return table;
}

Rows<double> readPcdCompressed(const PcdHeader& header, std::string_view body) {
  constexpr std::uint64_t kBestCompression = 88;
  std::array<std::uint32_t, 2> sizes{};
  body.remove_prefix(body.copy(reinterpret_cast<char*>(sizes.data()), sizeof sizes));
  const auto [packed, unpacked] = sizes;
  if (packed == 0 || packed > body.size() || unpacked > kBestCompression * packed) throw truncatedPcd(header);
  std::string plain(unpacked, '\0');
  if (lzf_decompress(body.data(), packed, plain.data(), unpacked) != unpacked) {
    throw InputError("the PCD's compressed data is damaged");
  }
  return readPcdBinary(header, plain, true);
}

}  // namespace

Cloud parsePcd(std::string_view bytes) {
  bytes = withoutByteOrderMark(bytes);
  const PcdHeader header = takePcdHeader(bytes);
  if (header.encoding != "ascii" && header.encoding != "binary" && header.encoding != "binary_compressed") {
    throw InputError("the PCD's DATA must be ascii, binary or binary_compressed");
  }
  const Rows<double> table = header.encoding == "ascii"    ? readPcdText(header, bytes)
                             : header.encoding == "binary" ? readPcdBinary(header, bytes, false)
                                                           : readPcdCompressed(header, bytes);
  if (table.cols() == 3) return cloudOf(table, Rows<double>(), false);
  if (table.cols() == 6) return cloudOf(table, table.rightCols(3), header.wanted.back().type.isInteger());
  Rows<double> colors(table.rows(), 3);
  for (Eigen::Index row = 0; row < table.rows(); ++row) {
    // A signed field is negative when its alpha is set.
    const double bits = std::abs(table(row, 3)) <= 0x1p32 ? table(row, 3) : 0;
    colors.row(row) = unpackColor(static_cast<std::uint32_t>(static_cast<std::int64_t>(bits)));
  }
  return cloudOf(table, colors, true);
}

}  // namespace fourtran
