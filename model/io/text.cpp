#include "model/io/text.h"

#include <glib.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <format>

#include "model/base/error.h"

namespace fourtran {

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), g_ascii_tolower);
  return lower;
}

std::string_view trimmed(std::string_view text, std::string_view unwanted) {
  const std::size_t first = text.find_first_not_of(unwanted);
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(unwanted) + 1 - first);
}

std::string joined(std::span<const std::string> parts, std::string_view separator, std::size_t most) {
  std::string text;
  for (std::size_t index = 0; index < std::min(most, parts.size()); ++index) {
    text.append(index == 0 ? "" : separator).append(parts[index]);
  }
  return parts.size() > most ? std::format("{}, and {} more", text, parts.size() - most) : text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
    pieces.push_back(text.substr(0, end));
  }
  pieces.push_back(text);
  return pieces;
}

std::vector<std::string_view> wordsOf(std::string_view text) {
  const auto isBlank = [](char letter) { return letter == ' ' || letter == '\t'; };
  std::vector<std::string_view> words;
  words.reserve(8);
  for (const char* at = text.begin(); (at = std::find_if_not(at, text.end(), isBlank)) != text.end();) {
    at = words.emplace_back(at, std::find_if(at, text.end(), isBlank)).end();
  }
  return words;
}

std::optional<double> parseNumber(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  std::array<char, 96> digits;
  if (text.empty() || text.size() > digits.size()) return {};
  const char* end = std::ranges::replace_copy(text, digits.data(), ',', '.').out;
  double value = 0;
  const auto [reached, error] = std::from_chars(digits.data(), end, value);
  return error == std::errc() && reached == end ? std::optional(value) : std::nullopt;
}

std::string_view withoutByteOrderMark(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw InputError("the text is UTF-16; save it as UTF-8");
  }
  return bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string_view takeLine(std::string_view& text) {
  const std::string_view line(text.begin(),
                              std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

bool naturallyBefore(const std::string& a, const std::string& b) {
  return strverscmp(a.c_str(), b.c_str()) < 0;
}

}  // namespace fourtran
