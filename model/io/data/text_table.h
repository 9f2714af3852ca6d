#pragma once

#include <string>

#include "model/base/arrays.h"

namespace fourtran {

/// Rows of numbers, as programs and spreadsheets save them.
struct TextTable {
  /// In lower case, one for each column; empty if no line above the numbers names x, y and z.
  std::vector<std::string> names;
  /// An empty cell is NaN.
  Rows<double> values;
  /// For each column, a message about its first cell that is not a number; empty if there is none.
  std::vector<std::string> faults;
};

/// Cells may be quoted, and parted by commas, semicolons, tabs, bars or blanks; numbers may have a decimal comma.
/// Titles, comments and empty rows are passed over. Throws InputError, naming the line.
TextTable parseTextTable(std::string_view bytes);

/// A column's name without any unit after it, and that unit: "x (mm)" gives "x" and "mm".
std::pair<std::string, std::string> splitUnit(std::string_view name);

}  // namespace fourtran
