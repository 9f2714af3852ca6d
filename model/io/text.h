#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace fourtran {

/// Of ASCII letters; the rest stay as they are.
std::string lowerCase(std::string_view text);

std::string_view trimmed(std::string_view text, std::string_view unwanted = " \t\r\n");

/// The first `most` parts, and how many more there are.
std::string joined(std::span<const std::string> parts, std::string_view separator = ", ", std::size_t most = 12);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The pieces between runs of blanks.
std::vector<std::string_view> wordsOf(std::string_view text);

/// The whole of `text` as a number, with a decimal point or comma, whatever the locale.
std::optional<double> parseNumber(std::string_view text);

/// `bytes` without a UTF-8 byte-order mark. Throws InputError if they start with a UTF-16 one.
std::string_view withoutByteOrderMark(std::string_view bytes);

/// Takes one line off the front of `text`. It may end in LF, CRLF or CR.
std::string_view takeLine(std::string_view& text);

/// Orders runs of digits by their value, so that step_9 comes before step_10.
bool naturallyBefore(const std::string& a, const std::string& b);

}  // namespace fourtran
