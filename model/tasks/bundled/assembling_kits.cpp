#include <charconv>
#include <format>
#include <ranges>

#include "model/base/error.h"
#include "model/tasks/bundled/bundled.h"
#include "model/tasks/bundled/kit_shapes.h"
#include "model/tasks/outline.h"
#include "model/tasks/shapes.h"

namespace fourtran {
namespace {

constexpr double kPieceHeight = 0.02;
constexpr double kBoardHeight = 0.016;
constexpr double kHoleFloor = 0.009;
constexpr std::array<std::array<double, 2>, 5> kHoleCentres{
    {{-0.092, 0.048}, {0, 0.048}, {0.092, 0.048}, {-0.046, -0.048}, {0.046, -0.048}}};

struct Hole {
  const KitShape* shape;
  /// Of its piece, on the board.
  Pose pose;
};

/// From a board's details, such as "star@30,tee@215": each hole's shape and its turn in degrees.
std::vector<Hole> holesOf(std::string_view details) {
  std::vector<Hole> holes;
  for (const auto part : std::views::split(details, ',')) {
    const std::string_view hole(part.begin(), part.end());
    const std::string_view name = hole.substr(0, hole.find('@'));
    int angle = 0;
    if (holes.size() == kHoleCentres.size() || name == hole ||
        std::from_chars(name.end() + 1, hole.end(), angle).ptr != hole.end()) {
      throw InputError("a kit has up to five holes, each a shape and whole degrees, as in kit:star@30,tee@215");
    }
    const auto [x, y] = kHoleCentres.at(holes.size());
    holes.push_back({&kitShapeNamed(name), poseOf({x, y, kHoleFloor}, turnZ(radians(angle)))});
  }
  return holes;
}

Loft kitPiece(std::string_view name, const Color& color) {
  return prism(kitShapeNamed(name).outline, kPieceHeight, color);
}

/// Each hole clears its piece by 2 mm, and is dark inside.
Loft kitBoard(std::string_view details, const Color& color) {
  const Loop edge = outlineOf({{0, 0}, {280, 0}, {280, 200}, {0, 200}});
  std::vector<Loop> top{posedLoop(edge, poseOf({0, 0, kBoardHeight}))};
  Loft board;
  board.wall(edge, kBoardHeight, color);
  for (const Hole& hole : holesOf(details)) {
    const Loop floor = posedLoop(widened(hole.shape->outline, 0.002), hole.pose);
    top.push_back(posedLoop(floor, poseOf({0, 0, kBoardHeight - kHoleFloor})));
    board.wall(top.back(), kHoleFloor, 0.6F * color).face({floor}, 0.3F * color);
  }
  return board.face(top, color);
}

std::string detailsOf(const SceneObject& object) {
  const std::string& name = std::get<BuiltInShape>(object.source).name;
  return name.substr(name.find(':') + 1);
}

Task::Fit fitOfPiece(const Scene& scene, int object) {
  const KitShape& shape = kitShapeNamed(detailsOf(scene.objects[object]));
  const std::vector<Hole> holes = holesOf(detailsOf(scene.objects[kTargetObject]));
  const Pose grasp = graspFromAbove(shape.outline, kPieceHeight);
  Task::Fit fit;
  for (int fold = 0; fold < shape.folds; ++fold) {
    const Pose twin = poseOf(Point::Zero(), turnZ(2 * kPi * fold / shape.folds));
    fit.grasps.push_back(twin * grasp);
    fit.goals.push_back(std::ranges::find(holes, &shape, &Hole::shape)->pose * twin);
  }
  return fit;
}

/// Five different shapes. The pieces' order says nothing about their holes'.
void chooseKit(std::vector<BuiltInShape>& shapes, Purpose purpose, Random& random) {
  const auto take = [&](std::vector<std::string>& names) {
    std::swap(names[random.below(countOf(names))], names.back());
    std::string name = std::move(names.back());
    names.pop_back();
    return name;
  };
  std::vector<std::string> pool;
  for (const KitShape& shape : kitShapes()) {
    if (shape.heldOut == (purpose == Purpose::Trial)) pool.push_back(shape.name);
  }
  std::vector<std::string> chosen;
  std::string board = "kit";
  while (chosen.size() < kHoleCentres.size()) {
    const std::string& name = chosen.emplace_back(take(pool));
    board += std::format("{}{}@{}", chosen.size() == 1 ? ':' : ',', name, random.below(360));
  }
  for (int object = 0; object < countOf(shapes); ++object)
    shapes[object].name = object == kTargetObject ? board : "piece:" + take(chosen);
}

}  // namespace

Task assemblingKits() {
  std::vector<Color> colors = distractorColors();
  colors.insert(colors.end(), {teal(), {0.30F, 0.46F, 0.76F}});
  const auto piece = [&](int number, const std::string& shape, const Eigen::Vector3d& shownAt) {
    std::ranges::rotate(colors, colors.begin() + 1);
    return Task::Part{std::format("Piece {}", number), looksOf("piece:" + shape, colors), shownAt, Task::Role::Spare};
  };
  return {
      .name = "assembling-kits",
      .hint = "Each piece goes to the hole of its shape. The policy was never shown these shapes. Drag or turn any.",
      .families = {{"piece", kitPiece}, {"kit", kitBoard}},
      .object = piece(1, "heart", {0.1, -0.13, 40}),
      .target = {"Board",
                 looksOf("kit:star@10,bolt@60,heart@200,keyhole@310,clover@80", {{0.72F, 0.6F, 0.44F}}),
                 {-0.03, 0.09, 80}},
      .others = {piece(2, "star", {0, -0.12, 20}), piece(3, "keyhole", {-0.1, -0.14, 100}),
                 piece(4, "bolt", {0.06, -0.22, 150}), piece(5, "clover", {-0.05, -0.22, 30})},
      .steps = 5,
      .miss = "the piece is not in its hole",
      .planar = true,
      .chooseShapes = chooseKit,
      .fitOf = fitOfPiece,
      .scoresPieces = true};
}

}  // namespace fourtran
