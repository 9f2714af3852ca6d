#include "widgets/main_window.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QMenu>
#include <QMimeData>
#include <QProgressBar>
#include <QScrollArea>
#include <QStatusBar>
#include <QStyle>
#include <QToolButton>
#include <QVBoxLayout>

#include "model/scene/workspace.h"
#include "render/legend.h"
#include "widgets/canvas.h"
#include "widgets/distribution_panel.h"
#include "widgets/scene_panel.h"
#include "widgets/style.h"
#include "widgets/viewport.h"

namespace fourtran {
namespace {

QStringList localFiles(const QMimeData& data) {
  QStringList paths;
  for (const QUrl& url : data.urls()) {
    if (url.isLocalFile()) paths << url.toLocalFile();
  }
  return paths;
}

/// What stands between the user and a good answer, if anything does.
QString troubleText(const Picture& picture, bool live) {
  if (picture.stale && !live) return "Live is off. Press Step to run the policy on this scene.";
  return QString::fromStdString(picture.problem.empty() ? strayObjectNote(picture.scene)
                                                        : "No answer: " + picture.problem);
}

QString statusText(const Picture& picture, bool live) {
  if (!picture.answer) return picture.stale && live ? "Running the policy…" : "No answer";
  QStringList parts;
  if (const Choice* choice = picture.choice()) {
    const Cell voxel = picture.voxelOf(*choice);
    parts << QString("voxel (%1, %2, %3)").arg(voxel.x()).arg(voxel.y()).arg(voxel.z())
          << "p(its heat cell) = " +
                 probabilityText(choice->heat.probabilityAt(choice->field->lattice(Level::Fine).centreOf(voxel)));
  }
  parts << QString("pick and place in %1 ms").arg(picture.answer->decision.milliseconds, 0, 'f', 0);
  if (picture.stale) parts << (live ? "updating…" : "out of date: press Step");
  return parts.join("  ·  ");
}

}  // namespace

void MainWindow::prepareOpenGl() {
  QSurfaceFormat::setDefaultFormat(QVTKOpenGLNativeWidget::defaultFormat());
}

MainWindow::MainWindow(Intents& intents, const QStringList& tasks, std::function<bool()> mayClose)
    : intents_(intents),
      mayClose_(std::move(mayClose)),
      viewport_(new Viewport(intents)),
      menus_(new Menus(*this, intents, tasks, [this] { viewport_->frameScene(); })),
      scenePanel_(new ScenePanel(intents, menus_->layerToggles())),
      distributionPanel_(new DistributionPanel(intents)),
      banner_(plainLabel()),
      legend_(new Canvas(
          [this](QPainter& painter, const QRectF& area) {
            painter.fillRect(area, picture_.theme.well);
            paintLegend(painter, area, picture_);
          },
          [](double) { return kLegendHeight; })),
      status_(faintLabel()),
      busyText_(faintLabel()),
      busy_(new QWidget) {
  applyTheme(picture_.theme);
  setAcceptDrops(true);
  resize(1440, 860);
  banner_->setObjectName("banner");
  banner_->setWordWrap(true);
  legend_->setFixedHeight(kLegendHeight);
  setCentralWidget(new QWidget);
  auto* column = new QVBoxLayout(centralWidget());
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(banner_);
  column->addWidget(viewport_, 1);
  column->addWidget(legend_);
  addDock("Scene panel", Qt::LeftDockWidgetArea, scenePanel_, 250);
  addDock("Distribution panel", Qt::RightDockWidgetArea, distributionPanel_, 420);
  addStatusBar();
  viewport_->setFocus();
}

void MainWindow::addDock(const QString& title, Qt::DockWidgetArea side, QWidget* panel, int width) {
  auto* scroll = new QScrollArea;
  scroll->setWidget(panel);
  scroll->setWidgetResizable(true);
  scroll->setFrameShape(QFrame::NoFrame);
  scroll->setMinimumWidth(panel->minimumSizeHint().width());
  scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  auto* dock = new QDockWidget(title);
  dock->setObjectName(title);
  dock->setWidget(scroll);
  // The panels carry their own headings.
  dock->setTitleBarWidget(new QWidget);
  addDockWidget(side, dock);
  resizeDocks({dock}, {width}, Qt::Horizontal);
  menus_->viewMenu().addAction(dock->toggleViewAction());
}

void MainWindow::addStatusBar() {
  status_->setIndent(8);
  status_->setMinimumWidth(1);
  statusBar()->setSizeGripEnabled(false);
  statusBar()->addWidget(status_, 1);
  auto* progress = new QProgressBar;
  progress->setRange(0, 0);
  progress->setFixedSize(120, 10);
  auto* cancel = new QToolButton;
  cancel->setText("Cancel");
  cancel->setAutoRaise(true);
  connect(cancel, &QToolButton::clicked, this, [this] { std::exchange(cancel_, [] {})(); });
  auto* row = new QHBoxLayout(busy_);
  row->setContentsMargins({});
  for (QWidget* part : std::initializer_list<QWidget*>{busyText_, progress, cancel}) row->addWidget(part);
  statusBar()->addPermanentWidget(busy_);
  busy_->hide();
}

void MainWindow::display(const Picture& picture, const DocumentState& document) {
  if (picture.theme != picture_.theme) applyTheme(picture.theme);
  picture_ = picture;
  // In a title, "[*]" is Qt's place for the modified mark, and is escaped by doubling.
  setWindowTitle(QString(document.name).replace("[*]", "[*][*]") + "[*] – FourTran Studio");
  setWindowModified(document.modified);
  const QString trouble = troubleText(picture, document.live);
  const bool problem = !trouble.isEmpty();
  banner_->setText(problem ? trouble : QString::fromStdString(picture.hint));
  if (banner_->property("problem") != problem) {
    banner_->setProperty("problem", problem);
    banner_->style()->polish(banner_);
  }
  status_->setText(statusText(picture, document.live));
  legend_->update();
  menus_->display(picture, document);
  scenePanel_->display(picture);
  distributionPanel_->display(picture);
  viewport_->display(picture);
}

void MainWindow::showBusy(const QString& text, std::function<void()> cancel) {
  cancel_ = std::move(cancel);
  busyText_->setText(text);
  busy_->setVisible(!text.isEmpty());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!localFiles(*event->mimeData()).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  event->acceptProposedAction();
  Q_EMIT intents_.add(localFiles(*event->mimeData()));
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->setAccepted(mayClose_());
}

}  // namespace fourtran
