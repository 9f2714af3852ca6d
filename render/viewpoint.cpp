#include "render/viewpoint.h"

#include <vtkCamera.h>
#include <vtkRenderer.h>

#include "model/scene/loft.h"
#include "model/tasks/evaluation.h"
#include "render/floor_layer.h"
#include "render/gizmo.h"
#include "render/playback.h"
#include "render/record_layer.h"

namespace fourtran {
namespace {

constexpr double kFieldOfViewDegrees = 28;

/// A scan's walls and floor are not what is being looked at.
bool isBackground(const Picture& picture, const Point& point) {
  const Scene& scene = picture.scene;
  if (picture.isPlanar() && liesOn(scene.support, point)) return true;
  return !scene.lattice.bounds().contains(point) || (scene.support && scene.support->signedDistance(point) < -0.05);
}

/// Of the workspace or, for a field that came without its scene, of its likely part.
std::vector<Point> cornersOfBareField(const Picture& picture) {
  Eigen::AlignedBox3d box = picture.scene.lattice.bounds();
  if (const Choice* choice = picture.choice()) {
    const Point margin = Point::Constant(12 * choice->field->lattice(Level::Fine).spacing);
    Eigen::AlignedBox3d likely(choice->position());
    for (const Point& centre : choice->heat.lattice.centresOf(cellsHolding(*choice, 0.95, 200))) likely.extend(centre);
    if (likely.intersects(box)) box.clamp({likely.min() - margin, likely.max() + margin});
  }
  std::vector<Point> corners(8);
  for (int corner = 0; corner < 8; ++corner)
    corners[corner] = box.corner(static_cast<Eigen::AlignedBox3d::CornerType>(corner));
  return corners;
}

/// Points whose outline is that of what is worth seeing.
std::vector<Point> landmarksOf(const Picture& picture) {
  std::vector<Point> points;
  // Most of a height map is table.
  const std::size_t samples = picture.isPlanar() ? 5000 : 200;
  const Eigen::AlignedBox3d workspace = picture.scene.lattice.bounds();
  for (const SceneObject& object : picture.scene.objects) {
    const std::vector<Point>& surface = object.geometry->surface().points;
    for (std::size_t index = 0; index < surface.size(); index += 1 + surface.size() / samples) {
      const Point point = object.pose * surface[index];
      if (object.isCloud() && isBackground(picture, point)) continue;
      points.emplace_back(point.cwiseMax(workspace.min()).cwiseMin(workspace.max()));
    }
  }
  if (points.empty()) points = cornersOfBareField(picture);
  const Record record = worldRecord(picture.scene);
  for (const std::optional<Pose>& pose : {record.pick, record.place}) {
    if (pose) points.insert(points.end(), {pose->translation(), *pose * Point(0, 0, -0.125)});
  }
  for (const Phase phase : {Phase::Pick, Phase::Place}) {
    const Choice* choice = picture.answer ? picture.answer->decision.choice(phase) : nullptr;
    if (choice == nullptr) continue;
    // The gripper, and roughly what it holds.
    for (const double along : {-0.1, 0.07}) points.push_back(choice->gripper() * Point(0, 0, along));
  }
  if (picture.answer && picture.answer->decision.place) {
    // The top of the arc may just touch the edge.
    const auto [pick, place] = posesOf(picture.answer->decision);
    points.push_back(carried(pick, place, floorFrame(picture.scene).linear().col(2), 0.5) * Point(0.8 * wrist()));
  }
  if (picture.selectedObject && picture.layers.gizmo) {
    const SceneObject& object = picture.scene.objects[*picture.selectedObject];
    for (const Point& point : circle(8, Gizmo::radiusFor(object), 0)) points.emplace_back(object.centre() + point);
  }
  return points;
}

}  // namespace

Viewpoint Viewpoint::framing(const Picture& shown, const QSizeF& view, std::optional<double> azimuth) {
  const Picture& picture = shown.playing ? shown.playing->overview->front() : shown;
  Viewpoint viewpoint{.table = floorFrame(picture.scene).linear()};
  if (picture.isPlanar()) viewpoint.elevation = radians(56);
  if (picture.answer && picture.answer->decision.place) {
    const Decision& decision = picture.answer->decision;
    const Pose place = decision.motion() * decision.pick.gripper();
    const Point across = viewpoint.table.transpose() * (place.translation() - decision.pick.gripper().translation());
    viewpoint.azimuth = std::atan2(across.y(), across.x()) - kPi / 2;
  }
  viewpoint.azimuth = azimuth.value_or(viewpoint.azimuth);
  const Rotation axes = viewpoint.camera().linear();
  std::vector<Point> points = landmarksOf(picture);
  if (shown.playing) {
    for (const Picture& step : *shown.playing->overview) {
      std::ranges::copy(landmarksOf(step), std::back_inserter(points));
      // Where the hand comes from, and withdraws to.
      const auto [pick, place] = posesOf(step.answer->decision);
      points.insert(points.end(), {pick * Point(0, 0, -0.19), place * Point(0, 0, -0.16)});
    }
  }
  Eigen::AlignedBox3d extent;
  for (const Point& point : points) extent.extend(Point(axes.transpose() * point));
  viewpoint.target = axes * extent.center();
  const Eigen::Array2d halfView = 0.88 * radiansPerPixel(view) * Eigen::Array2d(view.width(), view.height()) / 2;
  viewpoint.distance = 0.5;
  for (const Point& point : points) {
    const Point seen = axes.transpose() * (point - viewpoint.target);
    viewpoint.distance = std::max(viewpoint.distance, seen.z() + (seen.head<2>().array().abs() / halfView).maxCoeff());
  }
  return viewpoint;
}

Viewpoint Viewpoint::closeTo(const Spot& spot) const {
  const Lattice& cells = spot.choice().heat.lattice;
  return {table, spot.point + spot.choice().field->heightAt(spot.point) * Point::UnitZ(),
          std::clamp((cells.isFlat() ? 48 : 16) * cells.spacing, 0.05, 20.0), azimuth, elevation};
}

Cell Viewpoint::stepAlong(int direction) const {
  const Rotation axes = camera().linear();
  const Rotation nearest =
      std::ranges::min(cubeRotations(), {}, [&](const Rotation& turn) { return (turn - axes).squaredNorm(); });
  return nearest.col(direction).array().round().cast<int>() * (direction == 2 ? -1 : 1);
}

Pose Viewpoint::camera() const {
  const Rotation axes = table * turnZ(azimuth + kPi / 2) * turnX(kPi / 2 - elevation);
  return poseOf(target + distance * axes.col(2), axes);
}

double Viewpoint::radiansPerPixel(const QSizeF& view) {
  return 2 * std::tan(radians(kFieldOfViewDegrees) / 2) / view.height();
}

Ray Viewpoint::rayThrough(const QPointF& pixel, const QSizeF& view) const {
  const double scale = radiansPerPixel(view);
  const Point direction(scale * (pixel.x() - view.width() / 2), scale * (view.height() / 2 - pixel.y()), -1);
  return {camera().translation(), camera().linear() * direction.normalized()};
}

QPointF Viewpoint::pixelOf(const Point& point, const QSizeF& view) const {
  const Point seen = camera().inverse() * point;
  const double scale = -seen.z() * radiansPerPixel(view);
  return {view.width() / 2 + seen.x() / scale, view.height() / 2 - seen.y() / scale};
}

void Viewpoint::orbit(const QPointF& pixels) {
  constexpr double kPerPixel = radians(0.35);
  azimuth -= kPerPixel * pixels.x();
  elevation = std::clamp(elevation + kPerPixel * pixels.y(), -kPi / 2, kPi / 2);
}

void Viewpoint::pan(const QPointF& pixels, const QSizeF& view) {
  target += camera().linear() * Point(-pixels.x(), pixels.y(), 0) * distance * radiansPerPixel(view);
}

void Viewpoint::zoom(double factor) {
  distance = std::clamp(distance / factor, 0.05, 20.0);
}

void Viewpoint::applyTo(vtkRenderer& renderer, const QRectF& part) const {
  const Pose pose = camera();
  vtkCamera& lens = *renderer.GetActiveCamera();
  lens.SetViewAngle(degrees(2 * std::atan(part.height() * std::tan(radians(kFieldOfViewDegrees) / 2))));
  lens.SetWindowCenter((2 * part.center().x() - 1) / part.width(), (1 - 2 * part.center().y()) / part.height());
  lens.SetFocalPoint(target.data());
  lens.SetPosition(Point(pose.translation()).data());
  lens.SetViewUp(Point(pose.linear().col(1)).data());
  lens.SetClippingRange(0.05 * distance, distance + 8);
}

}  // namespace fourtran
