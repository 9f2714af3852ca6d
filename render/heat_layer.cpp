#include "render/heat_layer.h"

#include <numbers>

#include "render/floor_layer.h"

namespace fourtran {
namespace {

Mesh heatMesh(const Choice& choice, bool stale) {
  Mesh mesh;
  for (const HeatCube& cube : heatCubes(choice)) {
    const Color color = heatColor(cube.level);
    addCube(mesh, cube.centre, cube.side, stale ? washedOut(color) : color);
  }
  return mesh;
}

/// The voxel's twelve edges, and a plumb line to the floor that shows its depth.
std::vector<Point> markerLines(const Point& centre, double side, const Pose& floor) {
  std::vector<Point> ends;
  for (int edge = 0; edge < 12; ++edge) {
    const int axis = edge / 4;
    const Point middle = centre + side * ((edge % 2 - 0.5) * Point::Unit((axis + 1) % 3) +
                                          ((edge >> 1 & 1) - 0.5) * Point::Unit((axis + 2) % 3));
    ends.insert(ends.end(), {middle - side / 2 * Point::Unit(axis), middle + side / 2 * Point::Unit(axis)});
  }
  const Point foot = (floor.inverse() * centre).cwiseProduct(Point(1, 1, 0));
  ends.insert(ends.end(), {centre, floor * foot});
  for (int axis = 0; axis < 2; ++axis) {
    ends.insert(ends.end(),
                {floor * Point(foot - side * Point::Unit(axis)), floor * Point(foot + side * Point::Unit(axis))});
  }
  return ends;
}

}  // namespace

HeatScale HeatScale::of(const Choice& choice) {
  const std::vector<float>& logs = choice.heat.logProbability;
  const double high = logs[choice.likeliestCells.front()];
  const HeatScale full{high - 3 * std::numbers::ln10, high};
  const int most = std::clamp(countOf(logs) / 8, 64, 1500);
  if (most >= countOf(choice.likeliestCells) || logs[choice.likeliestCells[most]] <= full.low) return full;
  return {logs[choice.likeliestCells[most]], high, most};
}

std::vector<HeatCube> heatCubes(const Choice& choice) {
  const Heat& heat = choice.heat;
  const HeatScale scale = HeatScale::of(choice);
  std::vector<HeatCube> cubes;
  for (const int cell : choice.likeliestCells) {
    if (scale.isFlat() || heat.logProbability[cell] <= scale.low) break;
    const double level = (heat.logProbability[cell] - scale.low) / (scale.high - scale.low);
    cubes.push_back({heat.lattice.centreOf(heat.lattice.cellOf(cell)),
                     heat.lattice.spacing * (0.16 + 0.42 * level * level), level});
  }
  return cubes;
}

void HeatLayer::show(const Picture& picture) {
  const Choice* choice = picture.choice();
  cubes_.setVisible(choice != nullptr && picture.layers.heat);
  marker_.setVisible(choice != nullptr && picture.pinnedVoxel);
  if (choice == nullptr) {
    // The answer may hold a field of gigabytes.
    built_ = {};
    return;
  }
  if (const std::tuple wanted{picture.answer, picture.phase, picture.stale}; built_ != wanted) {
    built_ = wanted;
    cubes_.setMesh(heatMesh(*choice, picture.stale));
  }
  const Lattice voxels = choice->field->lattice(Level::Fine);
  marker_.setLines(markerLines(voxels.centreOf(picture.voxelOf(*choice)), voxels.spacing, floorFrame(picture.scene)),
                   2);
  marker_.setColor(toColor(picture.theme.text));
}

}  // namespace fourtran
