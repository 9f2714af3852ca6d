#include "render/snapshot.h"

#include <vtkEGLRenderWindow.h>
#include <vtkRenderer.h>

#include <QLibrary>
#include <QPainter>

#include "model/base/error.h"
#include "render/legend.h"
#include "render/paint.h"
#include "render/scene_view.h"
#include "render/views.h"

namespace fourtran {
namespace {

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

bool canSnapshot() {
  using GetFunction = QFunctionPointer (*)(const char*);
  using QueryDevices = unsigned (*)(int, void**, int*);
  const auto getFunction = reinterpret_cast<GetFunction>(QLibrary::resolve("EGL", 1, "eglGetProcAddress"));
  const auto queryDevices = getFunction ? reinterpret_cast<QueryDevices>(getFunction("eglQueryDevicesEXT")) : nullptr;
  int devices = 0;
  return queryDevices != nullptr && queryDevices(0, nullptr, &devices) != 0 && devices > 0;
}

QImage sceneSnapshot(const Picture& picture, const QSize& size, bool close) {
  if (!canSnapshot()) {
    throw InputError(
        "drawing the scene needs an EGL driver, and none was found (Debian, Ubuntu: apt-get install libegl-mesa0)");
  }
  const double scale = std::clamp(size.width() / 1100.0, 1.0, size.height() / 200.0);
  const std::vector<View> views = viewsOf(picture);
  const QSize above(size.width() / countOf(views), size.height() - qRound(scale * kLegendHeight));
  Viewpoint viewpoint = Viewpoint::framing(picture, above);
  if (close) viewpoint = viewpoint.closeTo(picture.spots().at(0));

  QImage image(size, QImage::Format_RGB32);
  image.fill(picture.theme.well);
  QPainter painter(&image);
  for (int view = 0; view < countOf(views); ++view) {
    const int left = view * above.width();
    painter.drawImage(left, 0, viewOf(views[view].picture, viewpoint, above));
    paintText(painter, QRectF(left + 14, 8, 0, 20 * scale), Qt::AlignLeft, views[view].name, picture.theme.text,
              13 * scale);
  }
  painter.scale(scale, scale);
  paintLegend(painter, {0, above.height() / scale, size.width() / scale, kLegendHeight}, picture);
  return image;
}

}  // namespace fourtran
