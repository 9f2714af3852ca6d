#include "app/launch.h"

#include <QApplication>
#include <QIcon>
#include <QMessageBox>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <iostream>

#include "app/qt_application.h"
#include "app/studio.h"
#include "model/tasks/catalogue.h"
#include "widgets/viewport.h"

namespace fourtran {
namespace {

constexpr const char* kNoOpenGl =
    "the window needs OpenGL 3.2, and this display has none that is usable. Mesa's software driver will do (Debian, "
    "Ubuntu: apt-get install libgl1-mesa-dri libglx-mesa0). The commands, such as infer and check, work without it";

/// Qt gives up on a display or a driver by aborting. While this lives, that is an error like any other.
class FatalAsError {
 public:
  explicit FatalAsError(const char* meaning) : previous_(qInstallMessageHandler(handle)) { meaningNow() = meaning; }
  FatalAsError(const FatalAsError&) = delete;
  FatalAsError& operator=(const FatalAsError&) = delete;
  ~FatalAsError() { qInstallMessageHandler(previous_); }

 private:
  static std::string& meaningNow() {
    static std::string meaning;
    return meaning;
  }
  static void handle(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    std::cerr << (type == QtFatalMsg ? "fourtran: " + meaningNow() : message.toStdString()) << '\n';
    if (type == QtFatalMsg) std::_Exit(2);
  }

  QtMessageHandler previous_;
};

bool hasOpenGl() {
  const FatalAsError guard(kNoOpenGl);
  QOpenGLContext context;
  if (!context.create()) return false;
  QOffscreenSurface surface;
  surface.create();
  return context.makeCurrent(&surface) && context.format().version() >= std::pair(3, context.isOpenGLES() ? 0 : 2);
}

/// Once the files have been read and have an answer, since those are what it begins from.
void presentWhenReady(Studio& studio, bool tour) {
  auto* watch = new QTimer(&studio.window());
  QObject::connect(watch, &QTimer::timeout, watch, [&studio, watch, tour] {
    if (!studio.picture().answer || !studio.window().reading().isHidden()) return;
    watch->stop();
    tour ? Q_EMIT studio.intents().startTour(false) : Q_EMIT studio.intents().setPresenting(true);
  });
  watch->start(50);
}

int showStudio(const Launch& launch) {
  const FileFlow::Request& request = launch.request;
  QSettings settings("fourtran", "studio");
  const bool bare = request.names.empty() && request.checkpoint.empty() && launch.command.empty();
  // The task would only flash by, and keep the memory that its answer took.
  Studio studio(settings, launch.options, request.names.empty() ? Studio::Start::OnTask : Studio::Start::Empty);
  studio.window().show();
  studio.start(request, launch.command);
  if (launch.tour && bare) {
    Q_EMIT studio.intents().startTour(true);
  } else if (launch.tour || launch.present) {
    presentWhenReady(studio, launch.tour);
  }
  if (launch.quitsWhenDrawn) {
    QObject::connect(&studio.window().viewport(), &QOpenGLWidget::frameSwapped, [&studio] {
      // At once, since closing is no part of what is timed.
      if (studio.picture().findings.heat) std::_Exit(0);
    });
  }
  return QApplication::exec();
}

}  // namespace

int withWindows(bool fromDesktop, const std::function<int()>& work) {
  if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
    throw InputError("there is no display to open the window on; `fourtran render` draws without one");
  }
  MainWindow::prepareOpenGl();
  std::optional<FatalAsError> guard("the display cannot be opened; `fourtran render` draws without one");
  const QtApplication<QApplication> application;
  guard.reset();
  QApplication::setDesktopFileName("fourtran");
  QApplication::setWindowIcon(QIcon(":/icons/fourtran.svg"));
  if (!hasOpenGl()) {
    if (fromDesktop) QMessageBox::critical(nullptr, "FourTran Studio", QString("It cannot start: %1.").arg(kNoOpenGl));
    throw InputError(kNoOpenGl);
  }
  return work();
}

int runStudio(const Launch& launch) {
  const FileFlow::Request& request = launch.request;
  for (const std::string& file : request.names) {
    if (file.find_first_of("./:") == std::string::npos && !findTask(file) && !isOnDisk(file)) {
      throw InputError(std::format("\"{}\" is neither a subcommand nor a file; see --help", file));
    }
  }
  return withWindows(launch.fromDesktop, [&] { return showStudio(launch); });
}

}  // namespace fourtran
