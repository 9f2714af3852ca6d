#include "render/scene_view.h"

#include <vtkActor.h>
#include <vtkLight.h>
#include <vtkProperty.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>

namespace fourtran {
namespace {

vtkSmartPointer<vtkRenderer> litRenderer() {
  const auto renderer = vtkSmartPointer<vtkRenderer>::New();
  // A key from the upper left, and fills from the right and the front. They follow the camera, so no side is ever dark.
  for (const auto& [direction, intensity] :
       {std::pair{Point(-0.7, 0.8, 0.7), 0.7}, {Point(0.9, 0.1, 0.4), 0.25}, {Point(-0.2, -0.2, 1), 0.3}}) {
    const vtkNew<vtkLight> light;
    light->SetLightTypeToCameraLight();
    light->SetPosition(direction.data());
    light->SetIntensity(intensity);
    renderer->AddLight(light);
  }
  // Plain blending: the order-independent kind costs two more passes over the whole view.
  renderer->SetUseOIT(false);
  return renderer;
}

}  // namespace

SceneView::SceneView()
    : renderer_(litRenderer()),
      film_(litRenderer()),
      overlay_(litRenderer()),
      top_(litRenderer()),
      floor_(renderer_),
      objects_(renderer_),
      voxels_(renderer_),
      heat_(renderer_, film_),
      glyphs_(overlay_),
      markers_(top_),
      record_(renderer_),
      action_(renderer_),
      gizmo_(renderer_),
      lab_(renderer_, overlay_) {
  film_->SetLayer(1);
  overlay_->SetLayer(2);
  top_->SetLayer(3);
}

SceneView::~SceneView() = default;

void SceneView::addTo(vtkRenderWindow& window) const {
  window.SetNumberOfLayers(4);
  for (vtkRenderer* renderer : {renderer_, film_, overlay_, top_}) window.AddRenderer(renderer);
}

void SceneView::removeFrom(vtkRenderWindow& window) const {
  for (vtkRenderer* renderer : {renderer_, film_, overlay_, top_}) window.RemoveRenderer(renderer);
}

void SceneView::prepare(const Viewpoint& viewpoint, const QSizeF& pixels, bool atRest, const QRectF& part) {
  for (vtkRenderer* renderer : {renderer_, film_, overlay_, top_}) viewpoint.applyTo(*renderer, part);
  floor_.prepare(viewpoint.camera().translation());
  glyphs_.prepare(1 / (viewpoint.distance * Viewpoint::radiansPerPixel(pixels)), atRest);
  // Even an empty one would clear the whole depth buffer.
  for (vtkRenderer* renderer : {film_, overlay_, top_})
    renderer->SetDraw(static_cast<vtkTypeBool>(renderer->VisibleActorCount() > 0));
}

void SceneView::thicken(double factor) const {
  for (vtkRenderer* renderer : {renderer_, film_, overlay_, top_}) {
    vtkActorCollection& actors = *renderer->GetActors();
    actors.InitTraversal();
    while (vtkActor* actor = actors.GetNextActor()) {
      vtkProperty& surface = *actor->GetProperty();
      surface.SetLineWidth(static_cast<float>(factor * surface.GetLineWidth()));
      surface.SetPointSize(static_cast<float>(factor * surface.GetPointSize()));
    }
  }
}

void SceneView::show(const Picture& picture) {
  const Color backdrop = toColor(picture.theme.backdrop);
  renderer_->SetBackground(backdrop.x(), backdrop.y(), backdrop.z());
  for (Layer* layer : std::initializer_list<Layer*>{&floor_, &objects_, &voxels_, &heat_, &glyphs_, &markers_, &record_,
                                                    &action_, &gizmo_, &lab_}) {
    layer->show(picture);
  }
}

}  // namespace fourtran
