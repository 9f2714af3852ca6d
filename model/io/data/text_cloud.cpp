#include "model/io/data/text_cloud.h"

#include "model/io/data/columns.h"
#include "model/io/data/text_table.h"
#include "model/io/units.h"

namespace fourtran {
namespace {

/// Throws if any of these columns holds something other than numbers.
Rows<double> numbersIn(const TextTable& table, const std::vector<int>& columns) {
  for (const int column : columns) {
    if (!table.faults[column].empty()) throw InputError(table.faults[column]);
  }
  return table.values(Eigen::placeholders::all, columns);
}

/// The column of each of `wanted`, or none unless all are there.
std::vector<int> columnsNamed(const TextTable& table, std::initializer_list<std::string_view> wanted) {
  std::vector<int> columns;
  for (const std::string_view name : wanted) {
    std::vector<int> matches;
    for (int column = 0; column < countOf(table.names); ++column) {
      const auto [bare, unit] = splitUnit(table.names[column]);
      // "x_normal" is not x.
      const bool isUnit =
          unit.empty() || isLengthUnit(unit) || table.names[column].find_first_of("([") != std::string::npos;
      if (bare == name && isUnit) matches.push_back(column);
    }
    if (matches.size() > 1) throw InputError(std::format("the header names the column {} twice", name));
    if (matches.empty()) return {};
    columns.push_back(matches.front());
  }
  return columns;
}

Cloud cloudOfNamed(const TextTable& table) {
  const std::vector<int> axes = columnsNamed(table, {"x", "y", "z"});
  if (axes.empty()) throw InputError("the header does not name columns x, y and z");
  Rows<double> points = numbersIn(table, axes);
  for (int axis = 0; axis < 3; ++axis) {
    const std::string unit = splitUnit(table.names[axes[axis]]).second;
    if (!unit.empty()) points.col(axis) *= metresPer(unit);
  }
  std::vector<int> channels = columnsNamed(table, {"r", "g", "b"});
  if (channels.empty()) channels = columnsNamed(table, {"red", "green", "blue"});
  if (channels.empty()) channels = columnsNamed(table, {"rf", "gf", "bf"});
  return cloudOf(points, channels.empty() ? Rows<double>() : numbersIn(table, channels), false);
}

bool countsRows(const Eigen::VectorXd& column) {
  const auto last = static_cast<double>(column.size() - 1);
  return column.size() > 1 && (column[0] == 0 || column[0] == 1) &&
         column == Eigen::VectorXd::LinSpaced(column.size(), column[0], column[0] + last).array().round().matrix();
}

}  // namespace

bool isTextCloudExtension(std::string_view extension) {
  constexpr std::array<std::string_view, 8> kExtensions{".xyz", ".xyzrgb", ".xyzn", ".csv",
                                                        ".tsv", ".txt",    ".pts",  ".asc"};
  return std::ranges::count(kExtensions, extension) > 0;
}

Cloud parseTextCloud(std::string_view extension, std::string_view bytes) {
  const TextTable table = parseTextTable(bytes);
  if (table.values.rows() == 0) throw InputError("the table has no rows");
  if (!table.names.empty()) return cloudOfNamed(table);
  std::vector<int> columns;
  for (int column = 0; column < table.values.cols(); ++column) {
    // A spreadsheet's table may not start in its first column.
    if (!table.faults[column].empty() || !table.values.col(column).array().isNaN().all()) columns.push_back(column);
  }
  if (columns.size() < 3) throw InputError("the cloud has no finite point");
  if (columns.size() % 3 == 1 && countsRows(table.values.col(columns.front()))) columns.erase(columns.begin());
  // These extensions say what follows the position.
  if (extension == ".pts" && columns.size() == 7) columns.erase(columns.begin() + 3);
  if (extension == ".xyzn") columns.resize(3);
  return cloudOfColumns(numbersIn(table, columns), "name them in a header row, such as x y z r g b");
}

}  // namespace fourtran
