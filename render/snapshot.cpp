#include "render/snapshot.h"

#include <vtkEGLRenderWindow.h>
#include <vtkRenderer.h>

#include <QLibrary>
#include <QPainter>

#include "model/base/error.h"
#include "render/legend.h"
#include "render/rotation_map.h"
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

}  // namespace

QImage sceneSnapshot(const Picture& picture, const QSize& size) {
  if (!hasEglDevice()) {
    throw InputError(
        "drawing the scene needs an EGL driver, and none was found (Debian, Ubuntu: apt-get install libegl-mesa0)");
  }
  const double scale = std::clamp(size.width() / 1100.0, 1.0, size.height() / 200.0);
  const QSize above(size.width(), size.height() - qRound(scale * kLegendHeight));
  const vtkNew<vtkEGLRenderWindow> window;
  window->SetOffScreenRendering(1);
  window->SetMultiSamples(4);
  window->SetSize(above.width(), above.height());
  SceneView view;
  window->AddRenderer(&view.renderer());
  view.show(picture);
  Viewpoint::framing(picture, above).applyTo(view.renderer());
  window->Render();
  const std::unique_ptr<unsigned char[]> pixels(
      window->GetPixelData(0, 0, above.width() - 1, above.height() - 1, 1, 0));

  QImage image(size, QImage::Format_RGB32);
  image.fill(picture.theme.well);
  QPainter painter(&image);
  painter.drawImage(
      0, 0, QImage(pixels.get(), above.width(), above.height(), 3L * above.width(), QImage::Format_RGB888).flipped());
  painter.scale(scale, scale);
  paintLegend(painter, {0, above.height() / scale, size.width() / scale, kLegendHeight}, picture);
  return image;
}

QImage mapSnapshot(const Picture& picture, int width, bool soften) {
  if (picture.choice() == nullptr) throw InputError("the policy gave no place field for this scene");
  const double margin = width / 50.0;
  const QRectF area(margin, margin, width - 2 * margin, RotationMap::heightFor(width - 2 * margin));
  QImage image(width, qRound(area.bottom() + margin), QImage::Format_RGB32);
  image.fill(picture.theme.panel);
  QPainter painter(&image);
  RotationMap::of(picture, *picture.choice(), soften).paint(painter, area, picture.theme);
  return image;
}

}  // namespace fourtran
