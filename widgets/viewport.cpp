#include "widgets/viewport.h"

#include <malloc.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkRenderer.h>

#include <QApplication>
#include <QMouseEvent>

#include "render/picking.h"

namespace fourtran {
namespace {

constexpr double kHandleSlackPixels = 8;
constexpr double kPointSlackPixels = 4;

}  // namespace

Viewport::Viewport(Intents& intents) : intents_(intents) {
  setMinimumSize(360, 260);
  renderWindow()->AddRenderer(&view_.renderer());
  restTimer_.setSingleShot(true);
  restTimer_.setInterval(250);
  connect(&restTimer_, &QTimer::timeout, this, [this] {
    if (gesture_) return;
    // Resizing and multisampling replace frame buffers, whose freed memory would otherwise stay with the process.
    malloc_trim(0);
    renderWindow()->SetMultiSamples(4);
    changed_ = true;
    update();
  });
}

Viewport::~Viewport() {
  makeCurrent();
  renderWindow()->RemoveRenderer(&view_.renderer());
}

void Viewport::display(const Picture& picture) {
  // The object in hand may have been undone or removed from the keyboard.
  if (gesture_ && gesture_->drag && picture.scene.objects.size() != picture_.scene.objects.size()) gesture_.reset();
  picture_ = picture;
  view_.show(picture_);
  if (framing_) viewpoint_ = Viewpoint::framing(picture_, size());
  redraw();
}

void Viewport::frameScene() {
  framing_ = true;
  display(picture_);
}

void Viewport::redraw() {
  renderWindow()->SetMultiSamples(0);
  restTimer_.start();
  changed_ = true;
  update();
}

void Viewport::paintGL() {
  // Rendering here, not at each change, lets Qt fold a burst of changes into one frame.
  if (std::exchange(changed_, false)) {
    viewpoint_.applyTo(view_.renderer());
    renderWindow()->Render();
    makeCurrent();
  }
  QVTKOpenGLNativeWidget::paintGL();
}

bool Viewport::event(QEvent* event) {
  switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
      press(static_cast<QMouseEvent&>(*event));
      return true;
    case QEvent::MouseMove:
      moveTo(static_cast<QMouseEvent&>(*event));
      return true;
    case QEvent::MouseButtonRelease:
      if (const auto ended = std::exchange(gesture_, {}); ended && !ended->moved && ended->button == Qt::LeftButton) {
        click(ended->pressed);
      }
      restTimer_.start();
      return true;
    case QEvent::Wheel:
      framing_ = false;
      viewpoint_.zoom(std::exp(static_cast<QWheelEvent&>(*event).angleDelta().y() / 800.0));
      redraw();
      return true;
    case QEvent::Resize:
      if (framing_) viewpoint_ = Viewpoint::framing(picture_, size());
      redraw();
      break;
    default:
      break;
  }
  // Not the base class, which would hand keys and the mouse to VTK's own interactor.
  return QOpenGLWidget::event(event);  // NOLINT(bugprone-parent-virtual-call)
}

void Viewport::press(const QMouseEvent& event) {
  if (gesture_) return;
  setFocus();
  Gesture& gesture = gesture_.emplace(event.position(), event.position(), event.button());
  if (event.button() != Qt::LeftButton) return;
  const Ray ray = rayThrough(event.position());
  std::optional<Grip> grip = view_.gizmo().gripAt(ray, slack(kHandleSlackPixels));
  if (grip && picture_.selectedObject) {
    gesture.object = *picture_.selectedObject;
  } else if (const auto hit = objectAt(picture_.scene, ray, slack(kPointSlackPixels))) {
    grip = {Handle{}, ray.pointAt(hit->range)};
    gesture.object = hit->object;
  }
  if (grip) {
    gesture.drag.emplace(*grip, ray, picture_.scene.objects[gesture.object],
                         Point(floorFrame(picture_.scene).linear().col(2)));
  }
}

void Viewport::moveTo(const QMouseEvent& event) {
  if (!gesture_) {
    hover(event.position());
    return;
  }
  Gesture& gesture = *gesture_;
  if (!gesture.moved && (event.position() - gesture.pressed).manhattanLength() < 4) return;
  const bool first = !std::exchange(gesture.moved, true);
  const QPointF travel = event.position() - std::exchange(gesture.last, event.position());
  const bool shift = event.modifiers().testFlag(Qt::ShiftModifier);
  framing_ = false;
  if (gesture.drag) {
    if (first) Q_EMIT intents_.selectObject(gesture.object);
    Q_EMIT intents_.moveObject(gesture.object, gesture.drag->follow(rayThrough(event.position()), shift),
                               first ? Edit::Begin : Edit::Continue);
    return;
  }
  if (shift || gesture.button == Qt::MiddleButton) {
    viewpoint_.pan(travel, size());
  } else {
    viewpoint_.orbit(travel);
  }
  redraw();
}

void Viewport::hover(const QPointF& pixel) {
  const auto grip = view_.gizmo().gripAt(rayThrough(pixel), slack(kHandleSlackPixels));
  const auto handle = grip ? std::optional(grip->handle) : std::nullopt;
  if (std::exchange(hovered_, handle) == handle) return;
  setCursor(handle ? Qt::OpenHandCursor : Qt::ArrowCursor);
  view_.gizmo().highlight(handle);
  redraw();
}

void Viewport::click(const QPointF& pixel) {
  const Ray ray = rayThrough(pixel);
  const auto object = objectAt(picture_.scene, ray, slack(kPointSlackPixels));
  std::optional<double> range = rangeToHeat(picture_, ray);
  if (object && (!range || object->range < *range)) {
    // The first click on a mesh only selects it.
    const bool newlySelected = picture_.selectedObject != object->object;
    Q_EMIT intents_.selectObject(object->object);
    if (newlySelected && !picture_.layers.voxels) return;
    range = object->range;
  }
  const Choice* choice = picture_.choice();
  if (choice == nullptr) return;
  const auto point = range ? ray.pointAt(*range) : likeliestOn(choice->heat, picture_.scene.support, ray);
  if (point) Q_EMIT intents_.pinVoxel(choice->field->lattice(Level::Fine).nearestCell(*point));
}

}  // namespace fourtran
