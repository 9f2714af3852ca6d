#pragma once

#include <list>

#include "render/layer.h"
#include "render/prop.h"
#include "render/viewpoint.h"

namespace fourtran {

/// Something that can be dragged to move an object.
struct Handle {
  enum class Kind : std::uint8_t {
    /// Turns about a world axis.
    Ring,
    /// Moves along one.
    Arrow,
    /// The object itself, which slides parallel to the floor.
    Body,
  };

  Kind kind = Kind::Body;
  int axis = 0;

  bool operator==(const Handle&) const = default;
};

/// A handle, and where the mouse took hold of it.
struct Grip {
  Handle handle;
  Point point;
};

/// Three rings and three arrows about the selected object's centre. In the plane, only those that keep to it.
class Gizmo final : public Layer {
 public:
  static double radiusFor(const SceneObject& object);

  explicit Gizmo(vtkRenderer* renderer);
  void show(const Picture& picture) override;
  void highlight(const std::optional<Handle>& handle);

  /// The handle that `ray` passes within `slack` radians of.
  std::optional<Grip> gripAt(const Ray& ray, double slack) const;
  /// A point on a ring by its angle, or on an arrow from 0 at its foot to 2π at its tip.
  Point pointOn(const Handle& handle, double along) const;

 private:
  struct Part {
    Part(vtkRenderer* renderer, const Handle& handle);

    Handle handle;
    Prop prop;
    bool visible = false;
  };

  std::list<Part> parts_;
  Point centre_ = Point::Zero();
  double radius_ = 1;
  std::optional<SupportPlane> floor_;
};

/// The pose that an object takes as the mouse moves on from where it gripped a handle.
class Drag {
 public:
  Drag(const Grip& grip, const Ray& ray, const SceneObject& object, const Point& up);

  /// Snapping is to 15° or 10 mm from where the drag began.
  Pose follow(const Ray& ray, bool snap) const;

 private:
  /// Where the ray meets the line or plane that the handle moves in.
  Point trace(const Ray& ray) const;

  Handle::Kind kind_;
  Pose start_;
  Point centre_;
  Point axis_;
  Point anchor_;
  /// Set when the mouse is followed along a line rather than across a plane.
  std::optional<Point> line_;
};

}  // namespace fourtran
