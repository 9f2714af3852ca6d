#pragma once

#include <QRectF>

#include "render/picture.h"

class vtkRenderer;

namespace fourtran {

using Ray = Eigen::ParametrizedLine<double, 3>;

/// A turntable camera. Pixels are the widget's own, from its top left, so the display's scale never enters.
struct Viewpoint {
  /// The turntable's orientation: its z is up.
  Rotation table = Rotation::Identity();
  Point target = Point::Zero();
  double distance = 1;
  double azimuth = radians(-55);
  double elevation = radians(26);

  /// Fills a view of this shape with the objects and the answer, the pick on the left and the place on the right.
  static Viewpoint framing(const Picture& shown, const QSizeF& view, std::optional<double> azimuth = {});

  /// The same, drawn in to the few cells around a spot.
  Viewpoint closeTo(const Spot& spot) const;
  /// The world axis, with its sign, that is nearest to the view's right (0), up (1) or depth (2). No two share an axis.
  Cell stepAlong(int direction) const;

  /// x is right, y is up, and it looks along -z.
  Pose camera() const;
  /// Its direction has length 1.
  Ray rayThrough(const QPointF& pixel, const QSizeF& view) const;
  QPointF pixelOf(const Point& point, const QSizeF& view) const;
  /// The angle that one pixel subtends.
  static double radiansPerPixel(const QSizeF& view);

  void orbit(const QPointF& pixels);
  void pan(const QPointF& pixels, const QSizeF& view);
  void zoom(double factor);

  /// The renderer draws `part` of the view, which is given in fractions of it.
  void applyTo(vtkRenderer& renderer, const QRectF& part) const;
};

}  // namespace fourtran
