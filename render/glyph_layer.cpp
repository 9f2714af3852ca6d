#include "render/glyph_layer.h"

#include "model/group/geodesic_sphere.h"
#include "model/scene/loft.h"
#include "render/heat_layer.h"
#include "render/stage_voxels.h"

namespace fourtran {
namespace {

/// The radius of a uniform distribution's sphere.
double unitRadiusOf(const Glyph& glyph, double spacing) {
  return spacing * (0.12 + 0.24 * glyph.prominence * glyph.prominence);
}

Mesh lobeMesh(const Glyph& glyph, double spacing, int splits, Hues hues, const std::optional<Color>& bead) {
  // A bead stays at the cell's centre, to show where the lobes start.
  constexpr float kBead = 0.5F;
  const Color pale(0.92F, 0.93F, 0.95F);
  // The longest lobe grows with the root of its density, which keeps a sharp glyph within about a cell.
  const float perDensity = 1 / std::sqrt(glyph.lobes.density.maxCoeff());
  const GeodesicSphere& sphere = GeodesicSphere::shared();
  Mesh mesh{.triangles = sphere.triangles[splits]};
  for (int vertex = 0; vertex < GeodesicSphere::vertexCount(splits); ++vertex) {
    const float length = perDensity * glyph.lobes.density[vertex];
    const Eigen::Vector2f twist = glyph.lobes.twist.col(vertex);
    const float strength = std::min(1.0F, 1.15F * twist.norm()) * std::clamp(2 * length / kBead - 1, 0.0F, 1.0F);
    const Color hue = strength > 0 ? twistColor(std::atan2(twist.y(), twist.x()), hues) : pale;
    const double radius = unitRadiusOf(glyph, spacing) * std::max(length, kBead);
    mesh.vertices.add(glyph.centre + radius * sphere.vertices.col(vertex).cast<double>(),
                      length < kBead && bead ? *bead : Color(pale + strength * (hue - pale)));
  }
  return mesh;
}

/// A petal's area is its probability, and its hue its yaw.
Mesh roseMesh(const Glyph& glyph, double spacing, Hues hues, const Color& bead) {
  const double longest = spacing * GlyphSurvey::kCellsApart * (0.45 + 0.75 * glyph.prominence);
  const double heaviest = std::ranges::max(glyph.petals, {}, &Petal::mass).mass;
  const Point centre = glyph.centre + glyph.height * Point::UnitZ();
  const double half = kPi / countOf(glyph.petals);
  const int parts = 1 + static_cast<int>(half / radians(5));
  Loft rose;
  for (const Petal& petal : glyph.petals) {
    const double yaw = yawOf(petal.gripper);
    if (petal.mass < 0.002 * heaviest) continue;
    const auto [first, last] = edgesOf(glyph.petals, petal);
    Loop rim{Point::Zero()};
    for (int part = 0; part <= parts; ++part) {
      const double along = 1.0 * part / parts;
      rim.emplace_back(longest * std::sqrt(std::lerp(first, last, along) / heaviest) *
                       turnZ(yaw + half * (2 * along - 1)).col(0));
    }
    rose.skin({rim, Loop(rim.size(), Point::Zero())}, twistColor(yaw, hues), poseOf(centre));
  }
  return rose.revolve({{0.09 * longest, 0}, {0, 0.02 * longest}}, bead, poseOf(centre)).mesh();
}

Mesh frameMesh(const Glyph& glyph, double spacing, const Color& bead) {
  constexpr int kMostFrames = 6;
  const double unit = unitRadiusOf(glyph, spacing);
  const Point centre = glyph.centre + glyph.height * Point::UnitZ();
  Loft frames;
  frames.box(Point::Constant(-0.28 * unit), Point::Constant(0.28 * unit), bead, poseOf(centre));
  for (const Mode& mode : glyph.modes | std::views::take(kMostFrames)) {
    const double length = 1.6 * unit * std::sqrt(mode.mass / glyph.modes.front().mass);
    for (int axis = 0; axis < 3; ++axis) {
      const Point half = Point::Constant(0.08 * length);
      frames.box(-half, half + length * Point::Unit(axis), axisColor(axis), poseOf(centre, mode.gripper));
    }
  }
  return frames.mesh();
}

std::vector<Point> vertexNormals(const Mesh& mesh) {
  const std::vector<Point>& points = mesh.vertices.points;
  std::vector<Point> normals(points.size(), Point::Zero());
  for (const Eigen::Vector3i& corners : mesh.triangles) {
    const Point area = (points[corners[1]] - points[corners[0]]).cross(points[corners[2]] - points[corners[0]]);
    for (const int corner : corners) normals[corner] += area;
  }
  for (Point& normal : normals) normal.normalize();
  return normals;
}

/// Splits a lobed sphere once more, with each new vertex on the cubic that its two neighbours and their normals give.
Mesh rounded(Mesh mesh) {
  const std::vector<Point> normals = vertexNormals(mesh);
  const std::vector<Eigen::Vector3i> coarse =
      std::exchange(mesh.triangles, GeodesicSphere::shared().triangles[GlyphSurvey::kSplits + 1]);
  std::vector<Point>& points = mesh.vertices.points;
  std::vector<Color>& colors = mesh.vertices.colors;
  points.resize(GeodesicSphere::vertexCount(GlyphSurvey::kSplits + 1));
  colors.resize(points.size());
  for (std::size_t triangle = 0; triangle < coarse.size(); ++triangle) {
    for (int side = 0; side < 3; ++side) {
      const int from = coarse[triangle][side];
      const int to = coarse[triangle][(side + 1) % 3];
      const int middle = mesh.triangles[4 * triangle][side];
      const Point along = points[to] - points[from];
      points[middle] = points[from] + along / 2 +
                       (along.dot(normals[to]) * normals[to] - along.dot(normals[from]) * normals[from]) / 8;
      colors[middle] = (colors[from] + colors[to]) / 2;
    }
  }
  return mesh;
}

}  // namespace

const GlyphSurvey* shownGlyphs(const Picture& picture) {
  // A stage takes their place in the legend, and they would hide it.
  const bool showsStage = picture.layers.voxels && picture.voxels && picture.voxels->scale > 0;
  return picture.layers.glyphs && !showsStage ? picture.findings.glyphs.get() : nullptr;
}

Mesh glyphMesh(const Glyph& glyph, const GlyphSurvey& survey, int splits, Hues hues, const std::optional<Color>& bead) {
  if (survey.style == GlyphStyle::Roses) return roseMesh(glyph, survey.spacing, hues, Color(0.92F, 0.93F, 0.95F));
  return survey.style == GlyphStyle::Lobes ? lobeMesh(glyph, survey.spacing, splits, hues, bead)
                                           : frameMesh(glyph, survey.spacing, bead.value_or(Color::Constant(0.9F)));
}

GlyphLayer::Detail::Detail(vtkRenderer* renderer, bool outlined) : surface(renderer, Finish::Glossy) {
  if (outlined) outline.emplace(renderer, Finish::Outline);
}

GlyphLayer::GlyphLayer(vtkRenderer* renderer) : coarse_(renderer, false), fine_(renderer, true) {}

std::optional<Color> GlyphLayer::beadOf(const Glyph& glyph) const {
  if (!look_.heat) return {};
  const auto cell = std::ranges::find(look_.heat->cells, glyph.centre, &CellValue::centre);
  if (cell == look_.heat->cells.end()) return {};
  return measureColor(look_.heat->options.measure, look_.range.levelOf(cell->value));
}

void GlyphLayer::build(Detail& detail, int splits) const {
  const GlyphSurvey& survey = *look_.survey;
  Mesh all;
  std::vector<float> ranks;
  for (const Glyph& glyph : survey.glyphs) {
    const auto rank = static_cast<float>(&glyph - survey.glyphs.data());
    const std::optional<Color> bead = beadOf(glyph);
    Mesh one = glyphMesh(glyph, survey, std::min(splits, GlyphSurvey::kSplits), look_.hues, bead);
    // The likeliest are the largest, and would show their facets.
    if (survey.style == GlyphStyle::Lobes && splits > GlyphSurvey::kSplits && rank < 20) one = rounded(std::move(one));
    const auto dimming = static_cast<float>(0.55 * (1 - glyph.prominence));
    for (const Eigen::Vector3i& corners : one.triangles)
      all.triangles.emplace_back(corners.array() + all.vertices.size());
    for (int vertex = 0; vertex < one.vertices.size(); ++vertex) {
      const Color& own = one.vertices.colors[vertex];
      // A bead is read against the legend, so it keeps its colour.
      const Color color = own == bead ? own : Color(own + dimming * (toColor(look_.theme.floor) - own));
      all.vertices.add(one.vertices.points[vertex], look_.stale ? washedOut(color) : color);
    }
    ranks.resize(all.vertices.size(), rank);
  }
  const std::vector<Point> normals = vertexNormals(all);
  detail.surface.setMesh(all, survey.style == GlyphStyle::Lobes ? Points(normals) : Points());
  detail.surface.stackBy(ranks);
  if (detail.outline) {
    // The back of a slightly larger copy parts each glyph from those behind it.
    for (int vertex = 0; vertex < all.vertices.size(); ++vertex)
      all.vertices.points[vertex] += 0.025 * survey.spacing * normals[vertex];
    detail.outline->setMesh(all);
    detail.outline->stackBy(ranks);
    detail.outline->setColor(toColor(look_.theme.isDark() ? look_.theme.backdrop : look_.theme.faintText));
  }
  detail.built = look_;
  detail.splits = splits;
}

void GlyphLayer::prepare(double pixelsPerMetre, bool atRest) {
  const int count = look_.survey ? countOf(look_.survey->glyphs) : 0;
  const double pixels = count > 0 ? pixelsPerMetre * look_.survey->spacing : 0;
  const int finest = !atRest ? 2 : count > 400 ? 3 : GlyphSurvey::kSplits + 1;
  const int splits = std::min(finest, pixels > 45 ? 4 : pixels > 14 ? 3 : 2);
  for (Detail* detail : {&coarse_, &fine_}) {
    const bool shown = count > 0 && (detail == &fine_) == atRest;
    detail->surface.setVisible(shown);
    if (detail->outline) detail->outline->setVisible(shown);
    if (shown && (detail->built != look_ || detail->splits != splits)) build(*detail, splits);
  }
}

void GlyphLayer::show(const Picture& picture) {
  const auto heat = picture.layers.heat ? picture.findings.heat : nullptr;
  look_ = {shownGlyphs(picture) != nullptr ? picture.findings.glyphs : nullptr,
           heat,
           heat ? picture.heatRange() : HeatRange(),
           picture.lens.hues,
           picture.theme,
           picture.stale};
}

}  // namespace fourtran
