#include "model/io/truncation.h"

#include <algorithm>
#include <cstdint>
#include <format>
#include <map>
#include <sstream>
#include <vector>

#include "model/base/error.h"
#include "model/io/text.h"

namespace fourtran {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

/// Text that was saved in a way that no mesh format allows would otherwise pass for truncated. Its start tells.
void requireStandardText(std::string_view bytes) {
  std::string_view text = withoutByteOrderMark(bytes).substr(0, 1 << 14);
  const auto has = [&](auto part) { return text.contains(part); };
  if (has('\0') || has("format binary")) return;
  if (has('\r') && !has('\n')) throw InputError("its lines end in CR alone; save it with LF or CRLF");
  for (int number = 1; !text.empty(); ++number) {
    const std::vector<std::string_view> words = wordsOf(takeLine(text));
    const std::size_t first = !words.empty() && (words[0] == "v" || words[0] == "vertex") ? 1 : 0;
    if (words.size() <= first || words[first].find_first_not_of("0123456789+-.e;,") != std::string_view::npos) continue;
    const std::string_view word = words[first];
    if (std::ranges::count(word, ';') > 0 || std::ranges::count(word, ',') > 1 ||
        (word.ends_with(',') && !text.empty())) {
      throw InputError(
          std::format("line {} parts its numbers with commas or semicolons, where a mesh has blanks", number));
    }
  }
}

struct PlyElement {
  struct Property {
    std::size_t bytes = 0;
    /// Zero unless it is a list.
    std::size_t lengthBytes = 0;
  };

  std::string name;
  std::uint64_t count = 0;
  std::vector<Property> properties;
};

std::size_t plyTypeBytes(const std::string& type) {
  static const std::map<std::string, std::size_t> sizes{{"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},
                                                        {"short", 2}, {"ushort", 2},  {"int16", 2},  {"uint16", 2},
                                                        {"int", 4},   {"uint", 4},    {"int32", 4},  {"uint32", 4},
                                                        {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
  const auto found = sizes.find(type);
  if (found == sizes.end()) throw InputError(std::format("the PLY header names an unknown type, \"{}\"", type));
  return found->second;
}

std::vector<PlyElement> parsePlyElements(std::string_view header) {
  std::vector<PlyElement> elements;
  std::istringstream lines{std::string(header)};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string keyword;
    std::string first;
    std::string second;
    std::string third;
    words >> keyword >> first;
    if (keyword == "element") words >> elements.emplace_back(first).count;
    if (keyword != "property" || elements.empty()) continue;
    words >> second >> third;
    elements.back().properties.push_back(first == "list"
                                             ? PlyElement::Property{plyTypeBytes(third), plyTypeBytes(second)}
                                             : PlyElement::Property{plyTypeBytes(first)});
  }
  return elements;
}

/// These step over one property, and say whether it was all there.
bool skipBinary(const PlyElement::Property& property, bool bigEndian, std::string_view& body) {
  if (body.size() < property.lengthBytes) return false;
  std::uint64_t length = property.lengthBytes == 0 ? 1 : 0;
  for (std::size_t byte = 0; byte < property.lengthBytes; ++byte) {
    length = length << 8 | static_cast<std::uint8_t>(body[bigEndian ? byte : property.lengthBytes - 1 - byte]);
  }
  body.remove_prefix(property.lengthBytes);
  if (length > body.size() / property.bytes) return false;
  body.remove_prefix(length * property.bytes);
  return true;
}

bool skipText(const PlyElement::Property& property, std::string_view& body) {
  std::uint64_t words = 1;
  for (std::uint64_t word = 0; word < words; ++word) {
    const std::size_t start = body.find_first_not_of(kSpace);
    if (start == std::string_view::npos) return false;
    const std::size_t end = std::min(body.find_first_of(kSpace, start), body.size());
    if (word == 0 && property.lengthBytes > 0) {
      words += std::strtoul(std::string(body.substr(start, end - start)).c_str(), nullptr, 10);
    }
    body.remove_prefix(end);
  }
  return true;
}

void requireWholePly(std::string_view bytes) {
  if (bytes.find("ply") > 3 && bytes.find("PLY") > 3) {
    throw InputError("this is not a PLY file: it does not start with \"ply\"");
  }
  const std::size_t headerEnd = bytes.find('\n', bytes.find("end_header"));
  if (headerEnd == std::string_view::npos) throw InputError("the file is truncated: it ends inside its header");
  const std::string_view header = bytes.substr(0, headerEnd);
  const bool binary = header.contains("format binary");
  const bool bigEndian = header.contains("format binary_big");
  std::string_view body = bytes.substr(headerEnd + 1);
  for (const PlyElement& element : parsePlyElements(header)) {
    for (std::uint64_t index = 0; index < element.count && !element.properties.empty(); ++index) {
      for (const PlyElement::Property& property : element.properties) {
        if (binary ? skipBinary(property, bigEndian, body) : skipText(property, body)) continue;
        throw InputError(
            std::format("the file is truncated: it ends at {} {} of {}", element.name, index + 1, element.count));
      }
    }
  }
}

void requireWholeStl(std::string_view bytes) {
  if (const auto size = binaryStlSize(bytes)) {
    if (bytes.size() >= *size) return;
    throw InputError(std::format("the file is truncated, or is no STL: its header calls for {} bytes, and it has {}",
                                 *size, bytes.size()));
  }
  if (!bytes.contains("solid")) throw InputError("this is not an STL file");
  if (!bytes.contains("endsolid")) {
    throw InputError("the file is truncated: it has no \"endsolid\"");
  }
}

/// An OBJ declares no size, so only a cut before the faces or within a line shows.
void requireWholeObj(std::string_view bytes) {
  if (!bytes.contains("\nf ") && !bytes.contains("\nf\t")) {
    throw InputError("it has no faces, so it is truncated or is no OBJ mesh; a cloud should be saved as .ply or .npz");
  }
  const std::string_view lastLine = bytes.substr(bytes.rfind('\n') + 1);
  const bool isData = lastLine.starts_with("f") || lastLine.starts_with("v ");
  if (isData && (wordsOf(trimmed(lastLine)).size() < 4 || lastLine.ends_with('/'))) {
    throw InputError("the file is truncated: it ends in the middle of a line");
  }
}

}  // namespace

std::optional<std::uint64_t> binaryStlSize(std::string_view bytes) {
  constexpr std::uint64_t kHeader = 84;
  constexpr std::uint64_t kFacet = 50;
  // A binary file may start with "solid" too, but only a text one has no zero byte.
  if (!bytes.contains('\0')) return {};
  std::uint32_t facets = 0;
  if (bytes.size() >= kHeader) bytes.copy(reinterpret_cast<char*>(&facets), sizeof facets, kHeader - sizeof facets);
  return kHeader + kFacet * facets;
}

void requireWholeImage(std::string_view bytes) {
  const bool cutPng = bytes.starts_with("\x89PNG") && bytes.rfind("IEND") == std::string_view::npos;
  // The last scan must have an end marker after it.
  const bool cutJpeg =
      bytes.starts_with("\xFF\xD8") && bytes.find("\xFF\xD9", bytes.rfind("\xFF\xDA")) == std::string_view::npos;
  if (cutPng || cutJpeg) throw InputError("the image is truncated");
}

void requireWholeMesh(std::string_view extension, std::string_view bytes) {
  if (extension == ".ply" || extension == ".stl" || extension == ".obj" || extension == ".off")
    requireStandardText(bytes);
  if (extension == ".ply") requireWholePly(bytes);
  if (extension == ".stl") requireWholeStl(bytes);
  if (extension == ".obj") requireWholeObj(bytes);
}

}  // namespace fourtran
