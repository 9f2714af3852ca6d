#pragma once

#include "render/layer.h"
#include "render/prop.h"

namespace fourtran {

/// One cell of the heat as it is drawn. Both size and colour follow its level.
struct HeatCube {
  Point centre;
  double side;
  /// From 0 at the legend's low end to 1 at its high end.
  double level;
};

/// The legend spans this many powers of ten, down from the likeliest cell. Cells below that are not drawn.
constexpr int kHeatDecades = 3;
/// A nearly flat field would otherwise fill the view.
constexpr int kMostCubes = 1500;

/// Likeliest first.
std::vector<HeatCube> heatCubes(const Heat& heat);
/// Whether there would be kMostCubes of them. It does not sort, so the legend can ask at every repaint.
bool reachesCubeLimit(const Heat& heat);

/// The probability of each cell, and the outline of the voxel whose distribution is shown.
class HeatLayer final : public Layer {
 public:
  explicit HeatLayer(vtkRenderer* renderer) : cubes_(renderer, Finish::Glowing), marker_(renderer, Finish::Flat) {}
  void show(const Picture& picture) override;

 private:
  Prop cubes_;
  Prop marker_;
  std::tuple<std::shared_ptr<const Answer>, Phase, bool> built_;
};

}  // namespace fourtran
