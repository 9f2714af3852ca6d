#pragma once

#include <QVTKOpenGLNativeWidget.h>

#include <QPointer>
#include <QTimer>

#include "render/picking.h"
#include "render/scene_view.h"
#include "widgets/intents.h"

class QLabel;

namespace fourtran {

/// The 3D view, and what the mouse does in it.
class Viewport : public QVTKOpenGLNativeWidget {
 public:
  explicit Viewport(Intents& intents);
  ~Viewport() override;

  void display(const Picture& picture);
  /// Fits the view to the scene now, and again when its answer comes unless the user has moved on.
  void frameScene();
  /// Draws in to the selected voxel.
  void closeIn();
  /// Nothing while it frames the scene by itself.
  std::optional<Viewpoint> ownCamera() const { return framing_ ? std::nullopt : std::optional(viewpoint_); }
  const Viewpoint& camera() const { return viewpoint_; }
  void setCamera(const Viewpoint& viewpoint);
  /// From now on `other` shares this one's camera, with all that do already.
  void lockTo(Viewport& other);
  /// Written in its corner; empty for none.
  void setName(const QString& name);

  SceneView& view() { return view_; }
  QPointF pixelOf(const Point& point) const { return viewpoint_.pixelOf(point, size()); }

 protected:
  bool event(QEvent* event) override;
  void paintGL() override;

 private:
  /// From a press to its release.
  struct Gesture {
    QPointF pressed;
    QPointF last;
    Qt::MouseButton button = Qt::NoButton;
    bool moved = false;
    /// With a drag the gesture moves `object`; without, the camera.
    std::optional<Drag> drag;
    int object = 0;
    /// Where on the floor a box was begun, in the floor's frame.
    std::optional<Point> boxCorner;
  };

  void press(const QMouseEvent& event);
  void moveTo(const QMouseEvent& event);
  /// Where a click there would select. Objects hide what is behind them, but not glyphs.
  std::optional<CellHit> visibleCell(const Ray& ray, const std::optional<ObjectHit>& object) const;
  /// In the floor's frame.
  Point floorUnder(const QPointF& pixel) const;
  void release();
  void hover(const QPointF& pixel);
  void click(const QPointF& pixel);
  bool stepVoxel(int key);
  Viewpoint framed() const;
  void redraw();
  void moveCamera(const Viewpoint& viewpoint);

  Ray rayThrough(const QPointF& pixel) const { return viewpoint_.rayThrough(pixel, size()); }
  double slack(double pixels) const { return pixels * Viewpoint::radiansPerPixel(size()); }

  Intents& intents_;
  SceneView view_;
  Picture picture_;
  Viewpoint viewpoint_;
  QList<QPointer<Viewport>> twins_;
  QLabel* name_;
  QLabel* readout_;
  std::optional<Gesture> gesture_;
  std::optional<Handle> hovered_;
  /// Multisampling triples the cost of a frame, so it waits until nothing has changed for a moment.
  QTimer restTimer_;
  bool changed_ = true;
  bool framing_ = false;
};

}  // namespace fourtran
