#include "render/snapshot.h"

#include <vtkEGLRenderWindow.h>
#include <vtkRenderer.h>

#include <QLibrary>
#include <QPainter>

#include "model/base/error.h"
#include "render/legend.h"
#include "render/paint.h"
#include "render/scene_view.h"

namespace fourtran {
namespace {

/// VTK crashes when EGL has no device, so EGL is asked first.
bool hasEglDevice() {
  using GetFunction = QFunctionPointer (*)(const char*);
  using QueryDevices = unsigned (*)(int, void**, int*);
  const auto getFunction = reinterpret_cast<GetFunction>(QLibrary::resolve("EGL", 1, "eglGetProcAddress"));
  const auto queryDevices = getFunction ? reinterpret_cast<QueryDevices>(getFunction("eglQueryDevicesEXT")) : nullptr;
  int devices = 0;
  return queryDevices != nullptr && queryDevices(0, nullptr, &devices) != 0 && devices > 0;
}

QImage viewOf(const Picture& picture, const Viewpoint& viewpoint, const QSize& size) {
  const vtkNew<vtkEGLRenderWindow> window;
  window->SetOffScreenRendering(1);
  window->SetMultiSamples(4);
  window->SetSize(size.width(), size.height());
  SceneView view;
  view.addTo(*window);
  view.show(picture);
  view.prepare(viewpoint, size, true);
  window->Render();
  const std::unique_ptr<unsigned char[]> pixels(window->GetPixelData(0, 0, size.width() - 1, size.height() - 1, 1, 0));
  return QImage(pixels.get(), size.width(), size.height(), 3L * size.width(), QImage::Format_RGB888).flipped();
}

}  // namespace

QImage sceneSnapshot(const Picture& picture, const QSize& size, bool close) {
  if (!hasEglDevice()) {
    throw InputError(
        "drawing the scene needs an EGL driver, and none was found (Debian, Ubuntu: apt-get install libegl-mesa0)");
  }
  const double scale = std::clamp(size.width() / 1100.0, 1.0, size.height() / 200.0);
  const QSize above(size.width() / (picture.rival ? 2 : 1), size.height() - qRound(scale * kLegendHeight));
  Viewpoint viewpoint = Viewpoint::framing(picture, above);
  if (close) viewpoint = viewpoint.closeTo(picture.spots().at(0).point, picture.choice()->heat.lattice.spacing);

  QImage image(size, QImage::Format_RGB32);
  image.fill(picture.theme.well);
  QPainter painter(&image);
  painter.drawImage(0, 0, viewOf(picture, viewpoint, above));
  if (picture.rival) {
    painter.drawImage(above.width(), 0, viewOf(picture.ofRival(), viewpoint, above));
    for (const auto& [left, name] : {std::pair{0, picture.policyName}, {above.width(), picture.rival->name}}) {
      paintText(painter, QRectF(left + 14, 8, 0, 20 * scale), Qt::AlignLeft, QString::fromStdString(name),
                picture.theme.text, 13 * scale);
    }
  }
  painter.scale(scale, scale);
  paintLegend(painter, {0, above.height() / scale, size.width() / scale, kLegendHeight}, picture);
  return image;
}

}  // namespace fourtran
