#include "render/heat_layer.h"

#include "render/glyph_layer.h"

namespace fourtran {
namespace {

Color colorOfCell(const CellValue& cell, const Picture& picture, const HeatRange& range) {
  const Color color = cell.status == Heat::Status::Known
                          ? measureColor(picture.findings.heat->options.measure, range.levelOf(cell.value))
                          : heatColor(0);
  return picture.stale ? washedOut(color) : color;
}

Mesh cubeMesh(const HeatSurvey& heat, const Picture& picture) {
  const HeatRange range = picture.heatRange();
  const GlyphSurvey* glyphs = shownGlyphs(picture);
  Mesh mesh;
  for (const CellValue& cell : heat.cells) {
    const bool hasGlyph =
        glyphs != nullptr && std::ranges::find(glyphs->glyphs, cell.centre, &Glyph::centre) != glyphs->glyphs.end();
    if (!hasGlyph) addCube(mesh, cell.centre, cubeSideOf(cell, heat.spacing), colorOfCell(cell, picture, range));
  }
  return mesh;
}

/// Known cells fill the plane. One that was not evaluated is a small grey square, and one of NaN is a hole.
Mesh tileMesh(const HeatSurvey& heat, const Picture& picture) {
  const HeatRange range = picture.heatRange();
  const int axis = heat.planar ? 2 : heat.options.slice.value_or(Slice()).axis;
  Mesh mesh;
  for (const CellValue& cell : *heat.tiles()) {
    if (cell.status == Heat::Status::NotFinite) continue;
    const bool unknown = cell.status == Heat::Status::NotEvaluated;
    const double side = heat.spacing * (unknown ? 0.3 : 1);
    addCubeFace(mesh, cell.centre + (cell.height - side / 2) * Point::Unit(axis), side, axis,
                unknown ? Color::Constant(0.55F) : colorOfCell(cell, picture, range));
  }
  return mesh;
}

}  // namespace

double cubeSideOf(const CellValue& cell, double spacing) {
  return spacing * (0.14 + 0.44 * cell.prominence * cell.prominence);
}

Color measureColor(HeatMeasure measure, double level) {
  return heatColor(measure == HeatMeasure::Entropy ? 1 - level : level);
}

const HeatSurvey* shownHeat(const Picture& picture) {
  return picture.layers.heat ? picture.findings.heat.get() : nullptr;
}

void HeatLayer::show(const Picture& picture) {
  const HeatSurvey* heat = shownHeat(picture);
  // A slice is there to be read, and cubes would stand in front of it.
  cubes_.setVisible(heat != nullptr && heat->tiles() == nullptr);
  tiles_.setVisible(heat != nullptr && !heat->planar && !heat->slice.empty());
  pixels_.setVisible(heat != nullptr && heat->planar);
  if (heat == nullptr) return;
  const std::tuple wanted{picture.findings.heat, shownGlyphs(picture) != nullptr ? picture.findings.glyphs : nullptr,
                          picture.heatRange(), picture.stale};
  if (std::exchange(built_, wanted) == wanted) return;
  heat->tiles() == nullptr ? cubes_.setMesh(cubeMesh(*heat, picture))
                           : (heat->planar ? pixels_ : tiles_).setMesh(tileMesh(*heat, picture));
}

}  // namespace fourtran
