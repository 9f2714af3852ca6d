#include "render/picking.h"

#include "render/glyph_layer.h"
#include "render/heat_layer.h"

namespace fourtran {
namespace {

constexpr double kMissed = std::numeric_limits<double>::infinity();

/// Where `ray` enters and leaves `box`. It misses if it would leave first.
std::pair<double, double> spanInside(const Eigen::AlignedBox3d& box, const Ray& ray) {
  const Eigen::Array3d toLow = (box.min() - ray.origin()).array() / ray.direction().array();
  const Eigen::Array3d toHigh = (box.max() - ray.origin()).array() / ray.direction().array();
  return {std::max(0.0, toLow.min(toHigh).maxCoeff()), toLow.max(toHigh).minCoeff()};
}

double rangeTo(const Mesh& mesh, const Ray& ray, double slack) {
  const std::vector<Point>& points = mesh.vertices.points;
  double nearest = kMissed;
  for (const Eigen::Vector3i& corners : mesh.triangles) {
    // Solves origin + t · direction = corner + u · edge + v · edge for (u, v, t).
    Eigen::Matrix3d system;
    system << points[corners[1]] - points[corners[0]], points[corners[2]] - points[corners[0]], -ray.direction();
    const Eigen::Vector3d solution = system.inverse() * (ray.origin() - points[corners[0]]);
    if ((solution.array() >= 0).all() && solution[0] + solution[1] <= 1) nearest = std::min(nearest, solution[2]);
  }
  if (!mesh.triangles.empty()) return nearest;
  for (const Point& point : points) {
    const double range = (point - ray.origin()).dot(ray.direction());
    if (range < nearest && ray.distance(point) < slack * range) nearest = range;
  }
  return nearest;
}

Eigen::AlignedBox3d cubeAbout(const Point& centre, double side) {
  return {Point(centre.array() - side / 2), Point(centre.array() + side / 2)};
}

/// Keeps the nearer of two hits, and its point well inside its own cell.
void keepNearer(std::optional<CellHit>& hit, const Ray& ray, double range, const Point& centre, double spacing) {
  if (range >= (hit ? hit->range : kMissed)) return;
  const Eigen::AlignedBox3d inside = cubeAbout(centre, 0.9 * spacing);
  hit = {ray.pointAt(range).cwiseMax(inside.min()).cwiseMin(inside.max()), range};
}

/// Its tiles are drawn over everything.
std::optional<CellHit> pixelAt(const HeatSurvey& heat, const Ray& ray) {
  std::optional<CellHit> hit;
  for (const CellValue& cell : *heat.tiles()) {
    const double range = ray.intersectionParameter(SupportPlane(Point::UnitZ(), -cell.centre.z() - cell.height));
    if (range > 0 && (ray.pointAt(range) - cell.centre).head<2>().cwiseAbs().maxCoeff() <= heat.spacing / 2)
      keepNearer(hit, ray, range, cell.centre, heat.spacing);
  }
  if (hit) hit->range = 0;
  return hit;
}

std::optional<CellHit> glyphAt(const GlyphSurvey& survey, const Ray& ray) {
  std::optional<CellHit> hit;
  for (const Glyph& glyph : survey.glyphs) {
    if (ray.distance(glyph.centre + glyph.height * Point::UnitZ()) > 2 * survey.spacing) continue;
    keepNearer(hit, ray, rangeTo(glyphMesh(glyph, survey, 2), ray, 0), glyph.centre, survey.spacing);
    // The likeliest is in front.
    if (hit) return CellHit{hit->point, 0};
  }
  return {};
}

}  // namespace

std::optional<ObjectHit> objectAt(const Scene& scene, const Ray& ray, double slack) {
  std::optional<ObjectHit> hit;
  for (int index = 0; index < countOf(scene.objects); ++index) {
    const SceneObject& object = scene.objects[index];
    const Ray local(object.pose.inverse() * ray.origin(), object.pose.linear().transpose() * ray.direction());
    if (const auto [enters, leaves] = spanInside(object.geometry->bounds(), local); enters > leaves) continue;
    for (const Mesh& mesh : object.geometry->meshes()) {
      if (const double range = rangeTo(mesh, local, slack); range < (hit ? hit->range : kMissed)) hit = {index, range};
    }
  }
  return hit;
}

std::optional<CellHit> cellAt(const Picture& picture, const Ray& ray) {
  const HeatSurvey* heat = shownHeat(picture);
  // A rose covers many pixels, each of which can be chosen.
  if (const auto tile = heat != nullptr && heat->planar ? pixelAt(*heat, ray) : std::nullopt) return tile;
  std::optional<CellHit> hit = shownGlyphs(picture) != nullptr ? glyphAt(*shownGlyphs(picture), ray) : std::nullopt;
  if (hit || heat == nullptr || heat->planar) return hit;
  const std::optional<Slice>& slice = heat->options.slice;
  for (const CellValue& cell : slice ? heat->slice : heat->cells) {
    Eigen::AlignedBox3d box = cubeAbout(cell.centre, slice ? heat->spacing : cubeSideOf(cell, heat->spacing));
    if (slice) box.min()[slice->axis] = box.max()[slice->axis] = cell.centre[slice->axis];
    if (const auto [enters, leaves] = spanInside(box, ray); enters <= leaves)
      keepNearer(hit, ray, enters, cell.centre, heat->spacing);
  }
  return hit;
}

std::optional<Point> likeliestOn(const Heat& heat, const std::optional<SupportPlane>& floor, const Ray& ray) {
  if (heat.lattice.isFlat()) {
    const double range = ray.intersectionParameter(SupportPlane(Point::UnitZ(), heat.lattice.centre));
    return range > 0 && heat.lattice.depthOf(ray.pointAt(range)) >= 0 ? std::optional(ray.pointAt(range))
                                                                      : std::nullopt;
  }
  const auto [enters, leaves] = spanInside(heat.lattice.bounds(), ray);
  const double step = heat.lattice.spacing / 4;
  std::optional<Point> likeliest;
  for (int sample = 0; enters + sample * step <= leaves; ++sample) {
    const Point point = ray.pointAt(enters + sample * step);
    if (floor && floor->signedDistance(point) < 0) continue;
    // Among equals the farthest wins, so that where the field is flat a click lands on the floor.
    if (!likeliest || heat.probabilityAt(point) >= heat.probabilityAt(*likeliest)) likeliest = point;
  }
  return likeliest;
}

}  // namespace fourtran
