#pragma once

#include "render/layer.h"
#include "render/prop.h"

namespace fourtran {

/// The side of the cube that a chosen cell is drawn as.
double cubeSideOf(const CellValue& cell, double spacing);

/// Entropy runs the other way, so that bright is always where the policy is sure.
Color measureColor(HeatMeasure measure, double level);

/// Null unless the picture shows a heat.
const HeatSurvey* shownHeat(const Picture& picture);

/// The chosen cells of the heat as cubes, and its slice as tiles. A glyph stands in for its own cell's cube.
/// A planar heat is tiles on the table and on what lies there, drawn on `film` so that nothing hides them.
class HeatLayer final : public Layer {
 public:
  HeatLayer(vtkRenderer* renderer, vtkRenderer* film)
      : cubes_(renderer, Finish::Glowing), tiles_(renderer, Finish::Film), pixels_(film, Finish::Film) {}
  void show(const Picture& picture) override;

 private:
  Prop cubes_;
  Prop tiles_;
  Prop pixels_;
  std::tuple<std::shared_ptr<const HeatSurvey>, std::shared_ptr<const GlyphSurvey>, HeatRange, bool> built_;
};

}  // namespace fourtran
