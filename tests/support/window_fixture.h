#pragma once

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QRadioButton>
#include <QStandardPaths>
#include <QToolButton>

#include "app/studio.h"
#include "tests/support/suite.h"
#include "widgets/distribution_panel.h"
#include "widgets/viewport.h"

namespace fourtran {

/// The real window, with the mouse, the keys and its pixels at hand.
class WindowFixture : public QObject {
 public:
  void openWindow(const RunOptions& options = {}) {
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    studio_.reset();
    settings_ = std::make_unique<QSettings>(text(scratch_ / "settings.ini"), QSettings::IniFormat);
    settings_->clear();
    QStandardPaths::setTestModeEnabled(true);
    studio_ = std::make_unique<Studio>(*settings_, options);
    window().show();
    window().activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window()));
    QVERIFY(settled());
  }

  /// A command that runs one of the project's scripts.
  static std::string python(const std::string& script, const std::string& arguments = {}) {
    return std::format("PYTHONDONTWRITEBYTECODE=1 PYTHONPATH='{0}/resources/python' '{1}' '{0}/{2}' {3}",
                       FOURTRAN_SOURCE_DIR, FOURTRAN_PYTHON, script, arguments);
  }

  const Picture& picture() const { return studio_->inspector().picture(); }
  const SceneObject& object(int index) const { return picture().scene.objects.at(index); }
  MainWindow& window() const { return studio_->window(); }
  Viewport& viewport() const { return window().viewport(); }
  template <class Widget>
  Widget& child(const char* name) const {
    return *window().findChild<Widget*>(name);
  }
  Pose drawnPick() const { return viewport().view().action().drawnPick().value(); }

  bool settled() const {
    const auto layOut = qScopeGuard([] { QTest::qWait(10); });
    return QTest::qWaitFor(
        [&] {
          return picture().answer && !picture().stale && studio_->inspector().isCurrent() &&
                 window().distribution().isCurrent();
        },
        60'000);
  }

  /// In the window's own pixels, so that events take the way that a real mouse's do.
  QPoint pixelOf(const Point& point) const { return viewport().mapTo(&window(), viewport().pixelOf(point).toPoint()); }
  void press(const Point& point) const {
    QTest::mousePress(window().windowHandle(), Qt::LeftButton, {}, pixelOf(point));
  }
  void moveTo(const Point& point) const { QTest::mouseMove(window().windowHandle(), pixelOf(point)); }
  void release(const Point& point) const {
    QTest::mouseRelease(window().windowHandle(), Qt::LeftButton, {}, pixelOf(point));
  }
  void click(const Point& point) const {
    QTest::mouseClick(window().windowHandle(), Qt::LeftButton, {}, pixelOf(point));
  }
  void pressButton(const char* name) const { QTest::mouseClick(&child<QToolButton>(name), Qt::LeftButton); }
  void shortcut(const char* keys) const { QTest::keySequence(window().windowHandle(), QKeySequence(keys)); }

  /// With FOURTRAN_SHOTS naming a folder, a picture of the window is left there.
  void shoot(const char* name) const {
    if (qEnvironmentVariableIsEmpty("FOURTRAN_SHOTS")) return;
    QTest::qWait(600);
    window().grab().save(qEnvironmentVariable("FOURTRAN_SHOTS") + '/' + name + ".png");
  }

  QColor colorAt(const Point& point) const {
    return viewport().grabFramebuffer().pixelColor(
        (viewport().pixelOf(point) * viewport().devicePixelRatio()).toPoint());
  }

  bool showsGripperAt(const Pose& pose) const {
    const QColor wrist = colorAt(pose * Point(0, 0, -0.085));
    return wrist.red() > 2 * wrist.green() && wrist.red() > 100;
  }

  void drop(const std::vector<Path>& paths) const {
    QMimeData data;
    QList<QUrl> urls;
    for (const Path& path : paths) urls << QUrl::fromLocalFile(text(path));
    data.setUrls(urls);
    QDragEnterEvent enter(QPointF(), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent dropped(QPointF(), Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window(), &enter);
    QApplication::sendEvent(&window(), &dropped);
  }

  /// Answers the next dialog of this type from inside its own event loop.
  template <class Dialog>
  void whenAsked(const std::function<void(Dialog&)>& answer) {
    auto* watch = new QTimer(&window());
    connect(watch, &QTimer::timeout, watch, [watch, answer] {
      auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget());
      if (dialog == nullptr) return;
      watch->stop();
      answer(*dialog);
    });
    watch->start(20);
  }

  /// `selectFile` does nothing once the name's box has the keyboard.
  static void typeName(QFileDialog& dialog, const Path& path) {
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(text(path));
  }

  void chooseInDialog(const Path& path) {
    whenAsked<QFileDialog>([path](QFileDialog& dialog) {
      isFolder(path) ? dialog.setDirectory(text(path)) : typeName(dialog, path);
      static_cast<QDialog&>(dialog).accept();
    });
  }

  /// Takes the choice that starts with `value` in the next question about a file.
  void answerQuestion(const QString& value, const std::function<void()>& then = {}) {
    whenAsked<QDialog>([value, then](QDialog& dialog) {
      for (QRadioButton* choice : dialog.findChildren<QRadioButton*>()) {
        if (choice->text().startsWith(value + "  ")) choice->click();
      }
      if (then) then();
      dialog.accept();
    });
  }

  /// A point on the object's own surface.
  Point pointOf(int index) const {
    return object(index).pose * object(index).geometry->meshes().front().pointAt(0, {1, 0, 0});
  }

  Scratch scratch_;
  std::unique_ptr<QSettings> settings_;
  std::unique_ptr<Studio> studio_;
};

}  // namespace fourtran
