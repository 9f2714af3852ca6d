#include "render/snapshot.h"

#include <vtkEGLRenderWindow.h>
#include <vtkRenderer.h>

#include <QBuffer>
#include <QLibrary>
#include <QPainter>

#include "model/base/error.h"
#include "render/legend.h"
#include "render/paint.h"
#include "render/scene_view.h"
#include "render/views.h"

namespace fourtran {

struct Snapshots::Surface {
  vtkNew<vtkEGLRenderWindow> window;
  SceneView view;
};

bool canSnapshot() {
  using GetFunction = QFunctionPointer (*)(const char*);
  using QueryDevices = unsigned (*)(int, void**, int*);
  const auto getFunction = reinterpret_cast<GetFunction>(QLibrary::resolve("EGL", 1, "eglGetProcAddress"));
  const auto queryDevices = getFunction ? reinterpret_cast<QueryDevices>(getFunction("eglQueryDevicesEXT")) : nullptr;
  int devices = 0;
  return queryDevices != nullptr && queryDevices(0, nullptr, &devices) != 0 && devices > 0;
}

Snapshots::Snapshots(const QSize& size, bool captioned)
    : size_(size),
      scale_(std::min(std::max(size.width() / 1100.0, std::min(1.0, size.width() / 760.0)), size.height() / 200.0)),
      captionHeight_(captioned ? qRound(36 * scale_) : 0) {
  if (!canSnapshot()) {
    throw InputError(
        "drawing the scene needs an EGL driver, and none was found (Debian, Ubuntu: apt-get install libegl-mesa0)");
  }
  surface_ = std::make_unique<Surface>();
  surface_->window->SetOffScreenRendering(1);
  surface_->window->SetMultiSamples(4);
  surface_->view.addTo(*surface_->window);
}

Snapshots::~Snapshots() = default;

QRect Snapshots::areaOf(int view, int views) const {
  const int width = size_.width() / views;
  return {view * width, captionHeight_, width, size_.height() - captionHeight_ - qRound(scale_ * kLegendHeight)};
}

Viewpoint Snapshots::framing(const Picture& picture) const {
  return Viewpoint::framing(picture, areaOf(0, countOf(viewsOf(picture))).size());
}

void Snapshots::paintView(QPainter& painter, const QRect& area, const Picture& picture, const Viewpoint& viewpoint) {
  // In tiles, since a driver limits its buffers, and multisampled ones are large.
  constexpr int kLongestTile = 2048;
  const auto evenShare = [](int side) { return 1 + (side - 1) / (1 + (side - 1) / kLongestTile); };
  const QSize tile(evenShare(area.width()), evenShare(area.height()));
  auto& [window, view] = *surface_;
  window->SetSize(tile.width(), tile.height());
  view.show(picture);
  // A power of two, so that it is undone exactly.
  const double thickness = std::exp2(std::floor(std::log2(std::max(1.0, scale_))));
  painter.setClipRect(area);
  for (int top = 0; top < area.height(); top += tile.height()) {
    for (int left = 0; left < area.width(); left += tile.width()) {
      const QTransform toFractions = QTransform::fromScale(1.0 / area.width(), 1.0 / area.height());
      view.prepare(viewpoint, area.size(), true, toFractions.mapRect(QRectF(QPointF(left, top), tile)));
      view.thicken(thickness);
      window->Render();
      view.thicken(1 / thickness);
      const std::unique_ptr<unsigned char[]> pixels(
          window->GetPixelData(0, 0, tile.width() - 1, tile.height() - 1, 1, 0));
      const QImage upsideDown(pixels.get(), tile.width(), tile.height(), 3L * tile.width(), QImage::Format_RGB888);
      painter.drawImage(area.left() + left, area.top() + top, upsideDown.flipped());
    }
  }
  painter.setClipping(false);
}

QImage Snapshots::draw(const Picture& picture, const Viewpoint& viewpoint) {
  const std::vector<View> views = viewsOf(picture);
  QImage image(size_, QImage::Format_RGB32);
  image.fill(picture.theme.well);
  QPainter painter(&image);
  for (int view = 0; view < countOf(views); ++view) {
    const QRect area = areaOf(view, countOf(views));
    paintView(painter, area, views[view].picture, viewpoint);
    paintText(painter, QRectF(area.left() + 14, area.top() + 8, 0, 20 * scale_), Qt::AlignLeft, views[view].name,
              picture.theme.text, 13 * scale_);
  }
  painter.scale(scale_, scale_);
  const double width = size_.width() / scale_;
  if (captionHeight_ > 0) {
    paintText(painter, {14, 0, width - 28, captionHeight_ / scale_}, Qt::AlignLeft,
              QString::fromStdString(picture.hint), picture.theme.text, 15);
  }
  paintLegend(painter, {0, (areaOf(0, 1).bottom() + 1) / scale_, width, kLegendHeight}, picture);
  return image;
}

QByteArray imageBytes(const QImage& image, const char* format, int quality) {
  QBuffer bytes;
  image.save(&bytes, format, quality);
  return bytes.data();
}

}  // namespace fourtran
