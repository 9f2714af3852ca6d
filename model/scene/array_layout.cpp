#include "model/scene/array_layout.h"

#include <format>
#include <ranges>

#include "model/base/error.h"

namespace fourtran {

Cell parseAxis(std::string_view text) {
  const std::size_t letter = text.find_first_not_of(" (+-");
  const std::size_t axis = letter == std::string_view::npos ? letter : std::string_view("xyzXYZ").find(text[letter]);
  if (axis == std::string_view::npos || text.find_last_not_of(" )") != letter) {
    throw InputError(std::format("\"{}\" is not an axis, such as y or -z", text));
  }
  return (text.find('-') < letter ? -1 : 1) * Cell::Unit(static_cast<int>(axis % 3));
}

Eigen::Matrix3i parseAxes(std::string_view text) {
  Eigen::Matrix3i axes = Eigen::Matrix3i::Zero();
  if (const auto commas = std::ranges::count(text, ','); commas == 1 || commas == 2) {
    axes(2, 2) = 1;
    int column = 0;
    for (const auto part : std::views::split(text, ',')) axes.col(column++) = parseAxis({part.begin(), part.end()});
  }
  if (axes.cwiseAbs().rowwise().sum() != Cell::Ones()) {
    throw InputError(
        std::format("the axes \"{}\" must name x, y and z once each, as in -z,-y,x, or in the plane x and y", text));
  }
  return axes;
}

std::string axesText(const Eigen::Matrix3i& indexToXyz) {
  std::string text;
  for (const auto& direction : indexToXyz.colwise()) {
    int axis = 0;
    direction.cwiseAbs().maxCoeff(&axis);
    text += std::format("{}{}{}", text.empty() ? "" : ",", direction[axis] < 0 ? "-" : "", "xyz"[axis]);
  }
  return text;
}

}  // namespace fourtran
