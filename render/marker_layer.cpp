#include "render/marker_layer.h"

#include "render/floor_layer.h"

namespace fourtran {
namespace {

/// The voxel's twelve edges, and a plumb line to the floor that shows its depth.
std::vector<Point> markerLines(const Point& centre, double side, const Pose& floor) {
  std::vector<Point> ends;
  addBoxLines(ends, {Point(centre.array() - side / 2), Point(centre.array() + side / 2)});
  const Point foot = (floor.inverse() * centre).cwiseProduct(Point(1, 1, 0));
  ends.insert(ends.end(), {centre, floor * foot});
  for (int axis = 0; axis < 2; ++axis) {
    ends.insert(ends.end(),
                {floor * Point(foot - side * Point::Unit(axis)), floor * Point(foot + side * Point::Unit(axis))});
  }
  return ends;
}

std::vector<Point> crossLines(const HeatSurvey& heat) {
  std::vector<Point> ends;
  for (const Point& centre : heat.notFinite) {
    for (const Point& corner : {Point(1, 1, 1), Point(1, -1, 1), Point(-1, 1, 1), Point(-1, -1, 1)}) {
      ends.insert(ends.end(), {centre + heat.spacing / 2 * corner, centre - heat.spacing / 2 * corner});
    }
  }
  return ends;
}

}  // namespace

void MarkerLayer::show(const Picture& picture) {
  const Choice* choice = picture.choice();
  selected_.setVisible(choice != nullptr && picture.selectedVoxel);
  if (choice != nullptr && picture.selectedVoxel) {
    const Level level = picture.lens.rotations.level;
    const Point centre = picture.spots().front().centre(level);
    selected_.setLines(markerLines(centre + choice->field->heightAt(centre) * Point::UnitZ(),
                                   choice->field->lattice(level).spacing, floorFrame(picture.scene)),
                       2);
    selected_.setColor(toColor(picture.theme.text));
  }
  const auto& heat = picture.findings.heat;
  crosses_.setVisible(heat && !heat->notFinite.empty());
  if (std::exchange(built_, heat) != heat && heat && !heat->notFinite.empty()) crosses_.setLines(crossLines(*heat), 2);
  crosses_.setColor(toColor(picture.theme.notFinite));
}

}  // namespace fourtran
