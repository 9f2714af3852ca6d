#include "render/gizmo.h"

#include "model/scene/loft.h"

namespace fourtran {
namespace {

/// In ring radii.
constexpr double kArrowFoot = 1.12;
constexpr double kArrowTip = 1.42;

/// Its z is the world's `axis`.
Rotation frameOf(int axis) {
  Rotation frame;
  frame << Point::Unit((axis + 1) % 3), Point::Unit((axis + 2) % 3), Point::Unit(axis);
  return frame;
}

Mesh handleMesh(const Handle& handle) {
  const Pose frame = poseOf(Point::Zero(), frameOf(handle.axis));
  if (handle.kind == Handle::Kind::Arrow) {
    constexpr double kNeck = kArrowTip - 0.16;
    return Loft()
        .revolve({{0, kArrowFoot}, {0.016, kArrowFoot}, {0.016, kNeck}, {0.055, kNeck}, {0, kArrowTip}}, Color::Ones(),
                 frame)
        .mesh();
  }
  // Yaw is what people reach for first, so its ring is the boldest.
  const double thickness = handle.axis == 2 ? 0.018 : 0.007;
  std::vector<Loop> loops;
  for (int step = 0; step <= 6; ++step) {
    loops.push_back(circle(64, 1 + thickness * std::cos(step * kPi / 3), thickness * std::sin(step * kPi / 3)));
  }
  return Loft().skin(loops, Color::Ones(), frame).mesh();
}

double snapped(double value, double step, bool snap) {
  return snap ? step * std::round(value / step) : value;
}

}  // namespace

Gizmo::Part::Part(vtkRenderer* renderer, const Handle& handle)
    : handle(handle), prop(renderer, Finish::Flat, handleMesh(handle)) {}

double Gizmo::radiusFor(const SceneObject& object) {
  return std::clamp(0.55 * object.geometry->bounds().diagonal().norm(), 0.04, 0.15);
}

Gizmo::Gizmo(vtkRenderer* renderer) {
  for (const Handle::Kind kind : {Handle::Kind::Ring, Handle::Kind::Arrow}) {
    for (int axis = 0; axis < 3; ++axis) parts_.emplace_back(renderer, Handle{kind, axis});
  }
  highlight({});
}

void Gizmo::show(const Picture& picture) {
  if (picture.selectedObject) {
    const SceneObject& object = picture.scene.objects[*picture.selectedObject];
    centre_ = object.centre();
    radius_ = radiusFor(object);
  }
  floor_ = picture.scene.support;
  for (Part& part : parts_) {
    part.visible = picture.selectedObject && picture.layers.gizmo &&
                   (!picture.isPlanar() || (part.handle.kind == Handle::Kind::Ring) == (part.handle.axis == 2));
    part.prop.setVisible(part.visible);
    part.prop.setTransform((Eigen::Translation3d(centre_) * Eigen::Scaling(radius_)).matrix());
  }
}

void Gizmo::highlight(const std::optional<Handle>& handle) {
  for (Part& part : parts_) {
    part.prop.setColor(part.handle == handle ? Color(1, 0.8F, 0.2F) : axisColor(part.handle.axis));
  }
}

Point Gizmo::pointOn(const Handle& handle, double along) const {
  const Point local = handle.kind == Handle::Kind::Ring
                          ? Point(std::cos(along), std::sin(along), 0)
                          : Point(0, 0, std::lerp(kArrowFoot, kArrowTip, along / (2 * kPi)));
  return centre_ + radius_ * frameOf(handle.axis) * local;
}

std::optional<Grip> Gizmo::gripAt(const Ray& ray, double slack) const {
  constexpr int kSamples = 360;
  std::optional<Grip> grip;
  double smallestMiss = slack;
  for (const Part& part : parts_) {
    for (int sample = 0; part.visible && sample < kSamples; ++sample) {
      const Point point = pointOn(part.handle, 2 * kPi * sample / kSamples);
      const double range = (point - ray.origin()).dot(ray.direction());
      const bool hidden =
          range <= 0 || (floor_ && floor_->signedDistance(point) * floor_->signedDistance(ray.origin()) < 0);
      if (hidden || ray.distance(point) >= smallestMiss * range) continue;
      smallestMiss = ray.distance(point) / range;
      grip = {part.handle, point};
    }
  }
  return grip;
}

Drag::Drag(const Grip& grip, const Ray& ray, const SceneObject& object, const Point& up)
    : kind_(grip.handle.kind),
      start_(object.pose),
      centre_(object.centre()),
      axis_(kind_ == Handle::Kind::Body ? up : Point::Unit(grip.handle.axis)),
      anchor_(grip.point) {
  // A plane seen edge-on would turn a pixel into a leap, so the mouse is followed along one line in it.
  const bool edgeOn = std::abs(axis_.dot(ray.direction())) < 0.2;
  if (kind_ == Handle::Kind::Arrow) {
    line_ = axis_;
  } else if (edgeOn) {
    line_ = axis_.cross(ray.direction()).normalized();
  }
  anchor_ = trace(ray);
}

Point Drag::trace(const Ray& ray) const {
  constexpr double kFarthestMetres = 3;
  // For a line, the plane through it that faces the ray.
  const Point normal = line_ ? Point(ray.direction() - *line_ * line_->dot(ray.direction())) : axis_;
  const double range = normal.dot(anchor_ - ray.origin()) / normal.dot(ray.direction());
  if (!(range > 0) || !((ray.pointAt(range) - anchor_).norm() < kFarthestMetres)) return anchor_;
  return line_ ? Ray(anchor_, *line_).projection(ray.pointAt(range)) : ray.pointAt(range);
}

Pose Drag::follow(const Ray& ray, bool snap) const {
  const Point moved = trace(ray) - anchor_;
  if (kind_ != Handle::Kind::Ring) {
    return poseOf(moved.unaryExpr([&](double metres) { return snapped(metres, 0.01, snap); })) * start_;
  }
  const Point arm = anchor_ - centre_;
  // Seen edge-on, the ring's near side moves the way the mouse does.
  const double angle =
      line_ ? -moved.dot(*line_) / arm.norm() : std::atan2(axis_.dot(arm.cross(moved)), arm.dot(arm + moved));
  return turnAbout(centre_, rotationFromVector(snapped(angle, radians(15), snap) * axis_)) * start_;
}

}  // namespace fourtran
