#include <QApplication>
#include <QMouseEvent>
#include <QTemporaryDir>

#include "app/bench/benchmarks.h"
#include "app/launch.h"
#include "app/studio.h"
#include "widgets/viewport.h"

namespace fourtran {
namespace {

/// Drags the first object round and round, with a mouse that reports 60 times a second, and watches the frames.
class DragWatch : public QObject {
 public:
  explicit DragWatch(Studio& studio) : studio_(studio), viewport_(studio.window().viewport()) {}

  Json run() {
    constexpr double kMilliseconds = 6000;
    const Scene& scene = studio_.picture().scene;
    start_ = viewport_.pixelOf(scene.objects[0].centre());
    send(QEvent::MouseButtonPress, start_);
    QTimer mouse;
    mouse.setTimerType(Qt::PreciseTimer);
    connect(&mouse, &QTimer::timeout, this, &DragWatch::move);
    connect(&viewport_, &QOpenGLWidget::frameSwapped, this, &DragWatch::seeFrame);
    mouse.start(16);
    clock_ = {};
    while (clock_.milliseconds() < kMilliseconds) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    send(QEvent::MouseButtonRelease, start_);
    if (waits_.empty()) throw InputError("the drag did not get an answer");
    return {{"frames_per_s", 1000 * frames_ / kMilliseconds},
            {"answers_per_s", 1000 * countOf(ages_) / kMilliseconds},
            {"answered_event_p95_ms", quantile(ages_, 0.95)},
            {"any_event_p95_ms", quantile(waits_, 0.95)}};
  }

 private:
  struct Move {
    double at;
    Point position;
  };

  void send(QEvent::Type type, const QPointF& pixel) const {
    QMouseEvent event(type, pixel, viewport_.mapToGlobal(pixel), Qt::LeftButton, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&viewport_, &event);
  }

  void move() {
    const double at = clock_.milliseconds();
    send(QEvent::MouseMove, start_ + 25 * QPointF(std::sin(at / 300), 1 - std::cos(at / 300)));
    moves_.push_back({at, studio_.picture().scene.objects[0].pose.translation()});
  }

  void seeFrame() {
    const Picture& picture = studio_.picture();
    const Point shown = picture.scene.objects[0].pose.translation();
    frames_ += static_cast<int>(std::exchange(lastShown_, shown) != shown);
    const auto answered =
        std::ranges::find(moves_, Point(picture.answer->scene.objects[0].pose.translation()), &Move::position);
    if (answered == moves_.end()) return;
    // A move that a later one overtook waits for that one's answer.
    for (const Move& move : std::span(moves_.begin(), answered + 1)) waits_.push_back(clock_.milliseconds() - move.at);
    ages_.push_back(waits_.back());
    moves_.erase(moves_.begin(), answered + 1);
  }

  Studio& studio_;
  Viewport& viewport_;
  Stopwatch clock_;
  QPointF start_;
  std::vector<Move> moves_;
  std::vector<double> waits_;
  std::vector<double> ages_;
  Point lastShown_ = Point::Zero();
  int frames_ = 0;
};

}  // namespace

Json benchDrag() {
  Json figures;
  withWindows(false, [&] {
    const QTemporaryDir folder;
    for (const QString task : {"place-cups", "stack-wine"}) {
      QSettings settings(folder.filePath(task), QSettings::IniFormat);
      Studio studio(settings);
      Q_EMIT studio.intents().openTask(task);
      // Its rings would take the press.
      Q_EMIT studio.intents().selectObject({});
      studio.window().show();
      for (const Stopwatch wait; wait.milliseconds() < 2000 || !studio.picture().answer;)
        QCoreApplication::processEvents(QEventLoop::AllEvents, 50);
      figures[task.toStdString()] = DragWatch(studio).run();
    }
    return 0;
  });
  return figures;
}

}  // namespace fourtran
