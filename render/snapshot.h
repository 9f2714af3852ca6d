#pragma once

#include <QImage>

#include "render/viewpoint.h"

namespace fourtran {

/// Whether the system has an EGL driver. VTK crashes without one, so EGL is asked first.
bool canSnapshot();

/// Draws pictures of one size off screen: the 3D views, their legend and perhaps a caption. It needs a QGuiApplication
/// for its text, but no display, and must be on a thread that has no other OpenGL context.
class Snapshots {
 public:
  static constexpr int kShortestSide = 64;
  static constexpr int kLongestSide = 16384;

  /// With `captioned`, a band at the top holds the picture's hint. Throws InputError if there is no EGL driver.
  explicit Snapshots(const QSize& size, bool captioned = false);
  ~Snapshots();

  /// The camera that fills each of the picture's views.
  Viewpoint framing(const Picture& picture) const;
  QImage draw(const Picture& picture, const Viewpoint& viewpoint);
  QImage draw(const Picture& picture) { return draw(picture, framing(picture)); }

 private:
  struct Surface;

  /// Of the view with this index, in pixels.
  QRect areaOf(int view, int views) const;
  void paintView(QPainter& painter, const QRect& area, const Picture& picture, const Viewpoint& viewpoint);

  QSize size_;
  /// Of the text.
  double scale_;
  int captionHeight_;
  std::unique_ptr<Surface> surface_;
};

/// The bytes of a file of this format, such as "PNG".
QByteArray imageBytes(const QImage& image, const char* format, int quality = -1);

}  // namespace fourtran
