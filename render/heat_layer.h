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

/// The logarithms of the probabilities at the legend's two ends. Cells below the low end are not drawn.
struct HeatScale {
  double low;
  double high;
  /// Zero if it spans its full three powers of ten. A field flatter than that would fill the view with one colour, so
  /// the scale then spans only this many of the likeliest cells.
  int cells = 0;

  static HeatScale of(const Choice& choice);
  bool isFlat() const { return high - low < 1e-5; }
};

/// Likeliest first.
std::vector<HeatCube> heatCubes(const Choice& choice);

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
