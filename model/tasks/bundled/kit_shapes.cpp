#include "model/tasks/bundled/kit_shapes.h"

#include <format>

#include "model/base/error.h"
#include "model/tasks/outline.h"

namespace fourtran {
namespace {

/// In millimetres.
using Corners = std::vector<Eigen::Vector2d>;

/// From one angle to another, in degrees, both included.
Corners arc(double x, double y, double radius, double from, double to) {
  const int steps = static_cast<int>(std::ceil(std::abs(to - from) / 18));
  Corners corners;
  for (int step = 0; step <= steps; ++step) {
    const double angle = radians(from + (to - from) * step / steps);
    corners.emplace_back(x + radius * std::cos(angle), y + radius * std::sin(angle));
  }
  return corners;
}

Corners joined(std::initializer_list<Corners> parts) {
  Corners corners;
  for (const Corners& part : parts) corners.insert(corners.end(), part.begin(), part.end());
  return corners;
}

KitShape plain(const char* name, const Corners& corners) {
  return {name, outlineOf(corners)};
}

/// `part`, and its copies at equal turns about the origin.
KitShape folded(const char* name, int folds, const Corners& part) {
  Corners corners;
  for (int fold = 0; fold < folds; ++fold) {
    for (const Eigen::Vector2d& corner : part)
      corners.emplace_back(Eigen::Rotation2Dd(2 * kPi * fold / folds) * corner);
  }
  return {name, outlineOf(corners), folds};
}

Corners halfOval() {
  Corners half = arc(0, 0, 32, 0, 162);
  for (Eigen::Vector2d& corner : half) corner.y() *= 0.56;
  return half;
}

std::vector<KitShape> makeKitShapes() {
  std::vector shapes{
      plain("arch", {{-24, -22}, {-9, -22}, {-9, 4}, {9, 4}, {9, -22}, {24, -22}, {24, 20}, {-24, 20}}),
      plain("arrow", {{-30, -9}, {2, -9}, {2, -24}, {32, 0}, {2, 24}, {2, 9}, {-30, 9}}),
      folded("bolt", 2, {{12, -18}, {12, 1}, {29, 1}, {29, 18}}),
      folded("bowtie", 2, {{0, -8}, {26, -21}, {26, 21}}),
      plain("chevron", {{-26, -24}, {0, -6}, {26, -24}, {26, 1}, {0, 22}, {-26, 1}}),
      folded("clover", 3, arc(16, 0, 14.5, -92, 92)),
      plain("crescent", joined({arc(0, 0, 28, 55, 305), arc(15, 0, 16, 262, 98)})),
      folded("cross", 4, {{9, -9}, {29, -9}, {29, 9}}),
      plain("drop", joined({{{38, 0}}, arc(0, 0, 20, 58, 302)})),
      plain("ell", {{0, 0}, {40, 0}, {40, 18}, {18, 18}, {18, 54}, {0, 54}}),
      plain("fan", joined({{{0, 0}}, arc(0, 0, 46, 0, 90)})),
      plain("heart", joined({{{0, -30}}, arc(14, 8, 14, -38, 150), {{0, 12}}, arc(-14, 8, 14, 30, 218)})),
      folded("hexagon", 6, {{28, 0}}),
      plain("house", {{-20, -24}, {20, -24}, {20, 8}, {0, 30}, {-20, 8}}),
      plain("keyhole", joined({{{-16, -30}, {16, -30}}, arc(0, 14, 16, -62, 242)})),
      folded("oval", 2, halfOval()),
      folded("rhombus", 2, {{34, 0}, {0, 21}}),
      folded("star", 5, {{33, 0}, {13, 9.445}}),
      plain("tee", {{-9, -32}, {9, -32}, {9, 4}, {27, 4}, {27, 21}, {-27, 21}, {-27, 4}, {-9, 4}}),
      folded("triangle", 3, {{34, 0}})};
  for (std::size_t index = 2; index < shapes.size(); index += 3) shapes[index].heldOut = true;
  return shapes;
}

}  // namespace

const std::vector<KitShape>& kitShapes() {
  static const std::vector<KitShape> shapes = makeKitShapes();
  return shapes;
}

const KitShape& kitShapeNamed(std::string_view name) {
  const auto found = std::ranges::find(kitShapes(), name, &KitShape::name);
  if (found == kitShapes().end()) throw InputError(std::format("no piece of a kit is called \"{:.40}\"", name));
  return *found;
}

}  // namespace fourtran
