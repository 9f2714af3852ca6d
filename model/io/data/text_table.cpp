#include "model/io/data/text_table.h"

#include <format>

#include "model/base/error.h"
#include "model/io/data/columns.h"
#include "model/io/text.h"

namespace fourtran {
namespace {

using Cells = std::vector<std::string_view>;

/// A comma comes last, since it may be the decimal mark.
constexpr std::string_view kSeparators = ";\t| ,";

Cells cellsOf(std::string_view line, char separator) {
  if (separator == ' ') return wordsOf(line);
  Cells cells;
  cells.reserve(8);
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= line.size(); ++at) {
    if (at < line.size() && line[at] == '"') quoted = !quoted;
    if (at < line.size() && (line[at] != separator || quoted)) continue;
    cells.push_back(trimmed(line.substr(start, at - start), " \t\""));
    start = at + 1;
  }
  return cells;
}

std::optional<double> numberIn(std::string_view cell) {
  return cell.ends_with(',') ? std::nullopt : parseNumber(cell);
}

bool isComment(std::string_view line) {
  line = trimmed(line);
  return line.starts_with('#') || line.starts_with("//") || line.starts_with('%');
}

bool isEmptyRow(std::string_view line) {
  return trimmed(line, " \t,;|\"\x1A").empty();
}

/// The separator that makes `line` a row of numbers, if one does.
std::optional<char> separatorOf(std::string_view line) {
  if (isComment(line)) return {};
  for (const char separator : kSeparators) {
    const Cells cells = cellsOf(line, separator);
    const auto numbers = std::ranges::count_if(cells, [](std::string_view cell) { return numberIn(cell).has_value(); });
    if (numbers >= 3 && 2 * numbers > std::ssize(cells) - std::ranges::count(cells, "")) return separator;
  }
  return {};
}

/// The names in a line that has x, y and z among them; else none.
std::vector<std::string> namesIn(std::string_view line, char separator) {
  line.remove_prefix(std::min(line.find_first_not_of("#/% "), line.size()));
  // A comment line is often spelt otherwise than the rows are.
  for (const char tried : {separator, ',', ' '}) {
    std::vector<std::string> names;
    for (const std::string_view cell : cellsOf(line, tried)) {
      const bool isUnit = tried == ' ' && !names.empty() && cell.find_first_of("([") == 0;
      (isUnit ? names.back() : names.emplace_back()) += lowerCase(trimmed(cell, "\""));
    }
    const auto has = [&](std::string_view axis) {
      return std::ranges::any_of(names, [&](const std::string& name) { return splitUnit(name).first == axis; });
    };
    if (has("x") && has("y") && has("z")) return names;
  }
  return {};
}

/// pandas names unnamed columns 0, 1, 2 and so on.
bool countsColumns(Cells cells) {
  if (cells.front().empty()) cells.erase(cells.begin());
  for (int index = 0; index < countOf(cells); ++index) {
    if (cells[index] != std::to_string(index)) return false;
  }
  return true;
}

class TableReader {
 public:
  explicit TableReader(std::string_view text) : rest_(text) {}

  TextTable read() {
    readHeading();
    const bool hasPoint = rest_.contains('.');
    const bool splitAtCommas = separator_ == ',' && !hasPoint && !rest_.contains('"');
    if (separator_ != ',' && hasPoint && rest_.contains(',')) watchMarks_ = true;
    while (!rest_.empty()) {
      const std::string_view line = takeLine(rest_);
      ++lineNumber_;
      if (isEmptyRow(line) || isComment(line)) continue;
      const Cells cells = cellsOf(line, separator_);
      if (values_.empty() && hasPoint && table_.names.empty() && countsColumns(cells)) continue;
      if (splitAtCommas && cells.size() > std::max<std::size_t>(3, table_.names.size()) && !cells.back().empty()) {
        throw InputError(
            std::format("line {} has only commas, so which are decimal marks cannot be told; part the columns "
                        "with semicolons, or name them in a header row",
                        lineNumber_));
      }
      addRow(cells);
    }
    const Eigen::Index width = std::max<Eigen::Index>(1, std::ssize(table_.faults));
    table_.values = Rows<double>::Map(values_.data(), std::ssize(values_) / width, width);
    return std::move(table_);
  }

 private:
  /// Passes over all that comes before the first row of numbers.
  void readHeading() {
    std::vector<std::string_view> above;
    for (std::string_view ahead = rest_;; rest_ = ahead, ++lineNumber_) {
      if (ahead.empty() || above.size() > 1000) {
        throw InputError("no line holds three numbers or more, so this is not a cloud of x, y, z");
      }
      const std::string_view line = takeLine(ahead);
      if (const auto separator = separatorOf(line)) {
        separator_ = *separator;
        break;
      }
      if (!isEmptyRow(line)) above.push_back(line);
    }
    auto line = above.rbegin();
    for (; line != above.rend() && table_.names.empty(); ++line) table_.names = namesIn(*line, separator_);
    // What lies between the names and the rows, or stands just above unnamed ones, may be a row with a slip in it.
    for (auto passed = above.rbegin(); passed != line && passed - above.rbegin() < (table_.names.empty() ? 1 : 1000);
         ++passed) {
      requireNoRow(*passed);
    }
  }

  void requireNoRow(std::string_view line) const {
    const Cells cells = cellsOf(line, separator_);
    if (isComment(line) || cells.size() < 2) return;
    if (std::ranges::count_if(cells, [](std::string_view cell) { return numberIn(cell).has_value(); }) >= 2 &&
        std::ranges::count(cells, "") == 0 && numberIn(cells.front())) {
      throw InputError(std::format("the first row, \"{:.60}\", does not hold three numbers", line));
    }
    if (table_.names.empty() && separator_ != ' ' && cells.size() > 3 && std::ranges::count(cells, "") == 0) {
      throw InputError(std::format("the header, \"{:.80}\", does not name columns x, y and z", line));
    }
  }

  void addRow(Cells cells) {
    if (values_.empty()) {
      while (!table_.names.empty() && table_.names.back().empty()) table_.names.pop_back();
      while (cells.back().empty() && cells.size() > table_.names.size()) cells.pop_back();
      table_.faults.resize(table_.names.empty() ? cells.size() : table_.names.size());
    }
    const std::size_t width = table_.faults.size();
    while (cells.size() > width && cells.back().empty()) cells.pop_back();
    if (cells.size() != width) {
      throw InputError(std::format("line {} has {} values, where {} {}{}", lineNumber_, cells.size(),
                                   table_.names.empty() ? "the first row has" : "the header names", width,
                                   rest_.empty() && cells.size() < width ? "; the file may be truncated" : ""));
    }
    requirePointCount(static_cast<double>(++rows_));
    for (std::size_t column = 0; column < width; ++column) {
      const auto value = numberIn(cells[column]);
      values_.push_back(value.value_or(NAN));
      if (value && watchMarks_) noteMark(cells[column]);
      if (value || cells[column].empty() || !table_.faults[column].empty()) continue;
      table_.faults[column] = std::format("line {} has \"{:.40}\", which is not a number", lineNumber_, cells[column]);
    }
  }

  void noteMark(std::string_view number) {
    const std::size_t at = number.find_first_of(".,");
    if (at == std::string_view::npos || std::exchange(mark_, number[at]) != (number[at] == '.' ? ',' : '.')) return;
    throw InputError(
        std::format("line {} has \"{}\", and other numbers have the other decimal mark; save it without "
                    "thousands separators",
                    lineNumber_, number));
  }

  std::string_view rest_;
  std::int64_t lineNumber_ = 0;
  std::int64_t rows_ = 0;
  char separator_ = ' ';
  bool watchMarks_ = false;
  char mark_ = 0;
  std::vector<double> values_;
  TextTable table_;
};

}  // namespace

std::pair<std::string, std::string> splitUnit(std::string_view name) {
  for (const std::string_view prefix : {"pos_", "position_", "position.", "point_"}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  const std::size_t end = std::min(name.find_first_of("([/_ "), name.size());
  return {std::string(name.substr(0, end)), std::string(trimmed(name.substr(end), "()[]/_ "))};
}

TextTable parseTextTable(std::string_view bytes) {
  const std::string_view text = withoutByteOrderMark(bytes);
  if (text.contains('\0')) throw InputError("this is not UTF-8 text: it has zero bytes");
  return TableReader(text).read();
}

}  // namespace fourtran
