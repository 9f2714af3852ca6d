#include "widgets/viewport.h"

#include <malloc.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkRenderer.h>

#include <QApplication>
#include <QMouseEvent>

#include "render/readouts.h"
#include "widgets/style.h"

namespace fourtran {
namespace {

constexpr double kHandleSlackPixels = 8;
constexpr double kPointSlackPixels = 4;

}  // namespace

Viewport::Viewport(Intents& intents) : intents_(intents), name_(plainLabel()), readout_(plainLabel()) {
  setMinimumSize(200, 160);
  view_.addTo(*renderWindow());
  for (QLabel* label : {name_, readout_}) {
    label->setParent(this);
    label->setObjectName(label == name_ ? "viewName" : "readout");
    label->setAttribute(Qt::WA_TransparentForMouseEvents);
    label->hide();
  }
  name_->move(10, 6);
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
  view_.removeFrom(*renderWindow());
}

void Viewport::display(const Picture& picture) {
  // The object in hand may have been undone or removed from the keyboard.
  if (gesture_ && gesture_->drag && picture.scene.objects.size() != picture_.scene.objects.size()) gesture_.reset();
  const auto box = gesture_ ? picture_.lab.box : std::nullopt;
  picture_ = picture;
  picture_.lab.box = box;
  view_.show(picture_);
  framing_ ? moveCamera(framed()) : redraw();
}

Viewpoint Viewport::framed() const {
  // A correction begins from what the user has been looking at.
  return Viewpoint::framing(picture_, size(),
                            picture_.teaching != Teaching::No ? std::optional(viewpoint_.azimuth) : std::nullopt);
}

void Viewport::moveCamera(const Viewpoint& viewpoint) {
  viewpoint_ = viewpoint;
  redraw();
  for (const QPointer<Viewport>& twin : twins_) {
    if (!twin) continue;
    twin->viewpoint_ = viewpoint;
    twin->framing_ = false;
    twin->redraw();
  }
}

void Viewport::lockTo(Viewport& other) {
  other.twins_ = twins_;
  other.twins_ << this;
  for (const QPointer<Viewport>& twin : other.twins_) twin->twins_ << &other;
  moveCamera(viewpoint_);
}

void Viewport::setName(const QString& name) {
  name_->setText(name);
  name_->adjustSize();
  name_->setVisible(!name.isEmpty());
}

void Viewport::setCamera(const Viewpoint& viewpoint) {
  framing_ = false;
  moveCamera(viewpoint);
}

void Viewport::closeIn() {
  if (picture_.choice() != nullptr) setCamera(viewpoint_.closeTo(picture_.spots().front()));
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
    view_.prepare(viewpoint_, devicePixelRatio() * QSizeF(size()), renderWindow()->GetMultiSamples() > 0);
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
      release();
      return true;
    case QEvent::Wheel:
      framing_ = false;
      viewpoint_.zoom(std::exp(static_cast<QWheelEvent&>(*event).angleDelta().y() / 800.0));
      moveCamera(viewpoint_);
      return true;
    case QEvent::KeyPress:
      if (stepVoxel(static_cast<QKeyEvent&>(*event).key())) return true;
      break;
    case QEvent::Leave:
      readout_->hide();
      break;
    case QEvent::Resize:
      framing_ ? moveCamera(framed()) : redraw();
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
  readout_->hide();
  Gesture& gesture = gesture_.emplace(event.position(), event.position(), event.button());
  if (event.button() != Qt::LeftButton) return;
  if (picture_.lab.cutting == Cutting::Box) gesture.boxCorner = floorUnder(event.position());
  if (picture_.lab.cutting != Cutting::No) return;
  const Ray ray = rayThrough(event.position());
  // What is being played is not the user's scene. A press on it stops that, and elsewhere still orbits.
  if (picture_.playing && objectAt(picture_.scene, ray, slack(kPointSlackPixels))) {
    framing_ = false;
    Q_EMIT intents_.setPlaying(false);
  }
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

Point Viewport::floorUnder(const QPointF& pixel) const {
  const Pose toFloor = floorFrame(picture_.scene).inverse();
  const Ray ray(toFloor * rayThrough(pixel).origin(), toFloor.linear() * rayThrough(pixel).direction());
  // Towards the horizon it stops at a few metres.
  const double range = -ray.origin().z() / ray.direction().z();
  return ray.pointAt(range > 0 ? std::min(range, 10.0) : 10).cwiseProduct(Point(1, 1, 0));
}

void Viewport::release() {
  const std::optional<Gesture> ended = std::exchange(gesture_, {});
  restTimer_.start();
  if (!ended) return;
  if (const auto box = std::exchange(picture_.lab.box, {})) {
    Q_EMIT intents_.cutOut(*box);
  } else if (!ended->moved && ended->button == Qt::LeftButton) {
    click(ended->pressed);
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
  if (gesture.boxCorner) {
    picture_.lab.box.emplace(*gesture.boxCorner)
        .extend(Point(floorUnder(event.position()) + Point(0, 0, picture_.scene.lattice.bounds().sizes().z())));
    view_.show(picture_);
    redraw();
    return;
  }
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
  moveCamera(viewpoint_);
}

std::optional<CellHit> Viewport::visibleCell(const Ray& ray, const std::optional<ObjectHit>& object) const {
  const std::optional<CellHit> cell = picture_.choice() != nullptr ? cellAt(picture_, ray) : std::nullopt;
  return cell && object && !picture_.layers.voxels && object->range < cell->range ? std::nullopt : cell;
}

void Viewport::hover(const QPointF& pixel) {
  const Ray ray = rayThrough(pixel);
  // A large mesh is slow to test, so that waits until there is a cell for it to hide.
  const auto cell =
      visibleCell(ray, {}) ? visibleCell(ray, objectAt(picture_.scene, ray, slack(kPointSlackPixels))) : std::nullopt;
  readout_->setVisible(cell.has_value());
  if (cell) {
    readout_->setText(hoverText(picture_, cell->point));
    readout_->adjustSize();
    const int above = qRound(pixel.y()) - readout_->height() - 18;
    readout_->move(std::max(0, std::min(qRound(pixel.x()) + 14, width() - readout_->width())),
                   above > 0 ? above : qRound(pixel.y()) + 24);
  }
  const auto grip = view_.gizmo().gripAt(ray, slack(kHandleSlackPixels));
  const auto handle = grip ? std::optional(grip->handle) : std::nullopt;
  if (std::exchange(hovered_, handle) == handle) return;
  setCursor(handle ? Qt::OpenHandCursor : Qt::ArrowCursor);
  view_.gizmo().highlight(handle);
  redraw();
}

void Viewport::click(const QPointF& pixel) {
  const Ray ray = rayThrough(pixel);
  const auto object = objectAt(picture_.scene, ray, slack(kPointSlackPixels));
  if (picture_.lab.cutting != Cutting::No) {
    if (object && picture_.lab.cutting == Cutting::Piece) Q_EMIT intents_.cutOut(ray.pointAt(object->range));
    return;
  }
  if (picture_.teaching != Teaching::No) {
    if (object) Q_EMIT intents_.pointAt(object->object, ray.pointAt(object->range));
    return;
  }
  std::optional<Point> point;
  if (const auto cell = visibleCell(ray, object)) {
    point = cell->point;
  } else if (object) {
    // The first click on a mesh only selects it.
    const bool newlySelected = picture_.selectedObject != object->object;
    Q_EMIT intents_.selectObject(object->object);
    if (!newlySelected || picture_.layers.voxels) point = ray.pointAt(object->range);
  } else if (picture_.choice() != nullptr) {
    point = likeliestOn(picture_.choice()->heat, picture_.scene.support, ray);
  }
  if (point && picture_.choice() != nullptr) Q_EMIT intents_.selectVoxel(point);
}

bool Viewport::stepVoxel(int key) {
  constexpr std::array kKeys{Qt::Key_Right, Qt::Key_Left, Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown};
  const auto index = static_cast<int>(std::ranges::find(kKeys, key) - kKeys.begin());
  if (index == countOf(kKeys) || picture_.choice() == nullptr) return false;
  const double step =
      (index % 2 == 0 ? 1 : -1) * picture_.choice()->field->lattice(picture_.lens.rotations.level).spacing;
  Q_EMIT intents_.selectVoxel(
      Point(picture_.spots().front().centre(Level::Fine) + step * viewpoint_.stepAlong(index / 2).cast<double>()));
  return true;
}

}  // namespace fourtran
