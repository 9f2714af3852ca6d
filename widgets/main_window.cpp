#include "widgets/main_window.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QScrollArea>
#include <QStatusBar>
#include <QStyle>
#include <QToolBar>
#include <QVBoxLayout>

#include "render/legend.h"
#include "render/views.h"
#include "widgets/canvas.h"
#include "widgets/distribution_panel.h"
#include "widgets/lab/lab_panel.h"
#include "widgets/learn/evaluate_panel.h"
#include "widgets/learn/teach_panel.h"
#include "widgets/output_panel.h"
#include "widgets/pipeline_panel.h"
#include "widgets/scene_panel.h"
#include "widgets/show/present_bar.h"
#include "widgets/show/present_panel.h"
#include "widgets/status_text.h"
#include "widgets/step_bar.h"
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

}  // namespace

void MainWindow::prepareOpenGl() {
  QSurfaceFormat::setDefaultFormat(QVTKOpenGLNativeWidget::defaultFormat());
}

MainWindow::MainWindow(Intents& intents, const QStringList& tasks, std::function<bool()> mayClose)
    : intents_(intents),
      mayClose_(std::move(mayClose)),
      viewport_(new Viewport(intents)),
      viewports_{viewport_},
      viewRow_(new QHBoxLayout),
      menus_(new Menus(*this, intents, tasks,
                       {[this] { viewport_->frameScene(); }, [this] { viewport_->closeIn(); },
                        [this](QPointF pixels, double zoom) {
                          Viewpoint camera = viewport_->camera();
                          camera.orbit(pixels);
                          camera.zoom(zoom);
                          viewport_->setCamera(camera);
                        }})),
      scenePanel_(new ScenePanel(intents, menus_->layerToggles())),
      distributionPanel_(new DistributionPanel(intents, menus_->compareMenu())),
      title_(plainLabel()),
      banner_(plainLabel()),
      legend_(new Canvas([this](QPainter& painter, const QRectF& area) {
        painter.fillRect(area, picture_.theme.well);
        const double scale = area.height() / kLegendHeight;
        painter.scale(scale, scale);
        paintLegend(painter, {QPointF(), area.size() / scale}, picture_);
      })),
      status_(faintLabel()),
      stepBar_(new StepBar(intents)),
      output_(new OutputPanel),
      pipeline_(new PipelinePanel(intents)),
      lab_(new LabPanel(intents, menus_->labMenu())),
      teach_(new TeachPanel(intents, menus_->learnMenu())),
      evaluate_(new EvaluatePanel(intents, menus_->learnMenu())),
      presentPanel_(new PresentPanel),
      presentBar_(new PresentBar(menus_->presentMenu())),
      reading_(new BusyIndicator),
      sharing_(new BusyIndicator),
      waiting_(new BusyIndicator) {
  applyTheme(picture_.theme);
  setAcceptDrops(true);
  resize(QSize(1440, 860).boundedTo(screen()->availableSize()));
  // Only the window manager knows how much its frame takes.
  if (screen()->availableSize().height() < 900) setWindowState(Qt::WindowMaximized);
  layOutCentre();
  addDock("Scene panel", Qt::LeftDockWidgetArea, scenePanel_, 250);
  distributionDock_ = addDock("Distribution panel", Qt::RightDockWidgetArea, distributionPanel_, 430);
  setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  labDock_ = addWorkDock("Symmetry lab", lab_);
  teachDock_ = addWorkDock("Teach", teach_);
  evaluateDock_ = addWorkDock("Evaluate", evaluate_);
  connect(distributionDock_->toggleViewAction(), &QAction::triggered, this,
          [this] { distributionPanel_->display(picture_); });
  QDockWidget* pipelineDock = pipelineDock_ = addBottomDock("Pipeline", pipeline_);
  // This signal comes before the dock does.
  connect(pipelineDock->toggleViewAction(), &QAction::toggled, this, [this](bool shown) {
    if (!shown || workDock_ == nullptr || hasRoomForTwoDocks()) return;
    Q_EMIT intents_.setLabOpen(false);
    Q_EMIT intents_.showPanel(LearnPanel::None);
  });
  pipelineDock->setTitleBarWidget(new QWidget);
  pipelineDock->toggleViewAction()->setShortcut(QKeySequence("A"));
  pipelineDock->toggleViewAction()->setToolTip("The policy's architecture, stage by stage (A)");
  menus_->addPanelButtons({menus_->labMenu().open, pipelineDock->toggleViewAction(), menus_->learnMenu().teach,
                           menus_->learnMenu().evaluate});
  outputDock_ = addBottomDock("Python output", output_);
  addStatusBar();
  viewport_->setFocus();
}

void MainWindow::layOutCentre() {
  title_->setObjectName("title");
  title_->setMinimumWidth(1);
  title_->setIndent(0);
  banner_->setIndent(0);
  banner_->setObjectName("banner");
  banner_->setWordWrap(true);
  setCentralWidget(new QWidget);
  centralWidget()->addAction(menus_->presentMenu().play);
  viewRow_->setSpacing(1);
  viewRow_->addWidget(viewport_, 1);
  auto* middle = new QHBoxLayout;
  middle->addLayout(viewRow_, 1);
  middle->addWidget(presentPanel_);
  auto* column = new QVBoxLayout(centralWidget());
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(title_);
  column->addWidget(banner_);
  column->addLayout(middle, 1);
  for (QWidget* part : std::initializer_list<QWidget*>{legend_, stepBar_, presentBar_}) column->addWidget(part);
  fitType();
}

void MainWindow::fitType() {
  const bool presenting = beforePresenting_.has_value();
  // One is for a projector of 1366 x 768.
  const double scale = std::min(width() / 1366.0, height() / 768.0);
  for (QWidget* part : std::initializer_list<QWidget*>{title_, presentPanel_, presentBar_})
    part->setVisible(presenting);
  presentPanel_->setFixedWidth(qRound(430 * scale));
  legend_->setFixedHeight(qRound(kLegendHeight * (presenting ? 1.25 * scale : 1)));
  const QString style = presenting ? presentingStyle(scale) : QString();
  if (centralWidget()->styleSheet() != style) centralWidget()->setStyleSheet(style);
}

void MainWindow::setPresenting(bool presenting) {
  if (presenting == beforePresenting_.has_value()) return;
  if (presenting) showWorkDock(nullptr);
  const auto [docks, state] = beforePresenting_.value_or(std::pair(saveState(), windowState()));
  beforePresenting_ = presenting ? std::optional(std::pair(docks, state)) : std::nullopt;
  menuBar()->setVisible(!presenting);
  statusBar()->setVisible(!presenting);
  for (QDockWidget* dock : findChildren<QDockWidget*>()) {
    dock->toggleViewAction()->setEnabled(!presenting);
    if (presenting) dock->hide();
  }
  findChild<QToolBar*>()->setVisible(!presenting);
  fitType();
  setWindowState(presenting ? Qt::WindowFullScreen : state);
  if (!presenting) restoreState(docks);
  viewport_->setFocus();
}

void MainWindow::resizeEvent(QResizeEvent* /*event*/) {
  if (beforePresenting_) fitType();
}

QDockWidget* MainWindow::addDock(const QString& title, Qt::DockWidgetArea side, QWidget* panel, int width) {
  auto* scroll = new QScrollArea;
  scroll->setWidget(panel);
  scroll->setWidgetResizable(true);
  // The arrow keys stay with the 3D view.
  scroll->setFocusPolicy(Qt::NoFocus);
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
  return dock;
}

QDockWidget* MainWindow::addBottomDock(const QString& title, QWidget* panel) {
  auto* dock = new QDockWidget(title);
  dock->setObjectName(title);
  dock->setFeatures(QDockWidget::DockWidgetClosable);
  dock->setWidget(panel);
  addDockWidget(Qt::BottomDockWidgetArea, dock, Qt::Vertical);
  dock->hide();
  menus_->viewMenu().addAction(dock->toggleViewAction());
  return dock;
}

QDockWidget* MainWindow::addWorkDock(const QString& title, QWidget* panel) {
  QDockWidget* dock = addBottomDock(title, panel);
  dock->setTitleBarWidget(new QWidget);
  menus_->viewMenu().removeAction(dock->toggleViewAction());
  dock->toggleViewAction()->setVisible(false);
  return dock;
}

void MainWindow::showViews() {
  const std::vector<View> views = viewsOf(picture_);
  while (viewports_.size() < countOf(views)) {
    viewports_ << new Viewport(intents_);
    viewRow_->addWidget(viewports_.back(), 1);
    viewport_->lockTo(*viewports_.back());
  }
  for (int index = 0; index < viewports_.size(); ++index) {
    Viewport& viewport = *viewports_[index];
    const bool used = index < countOf(views);
    if (!used && viewport.isHidden()) continue;
    viewport.setVisible(used);
    viewport.setName(used ? views[index].name : QString());
    viewport.display(used ? views[index].picture : Picture());
  }
}

void MainWindow::showWorkDock(QDockWidget* dock) {
  if (dock == workDock_) return;
  // The lab's three views and Teach's columns need the width. One goes before the other comes, or the window would
  // grow to hold both.
  const bool wide = dock == labDock_ || dock == teachDock_;
  if (workDock_ != nullptr) workDock_->hide();
  if (dock != nullptr && !hasRoomForTwoDocks()) pipelineDock_->hide();
  if (wide && !distributionDock_->isHidden()) {
    distributionHidden_ = true;
    distributionDock_->hide();
  } else if (!wide && std::exchange(distributionHidden_, false)) {
    distributionDock_->show();
  }
  workDock_ = dock;
  if (dock != nullptr) {
    dock->show();
    // Not the height of whichever was there before. It still gets what it needs.
    resizeDocks({dock}, {height() / 4}, Qt::Vertical);
  }
  frameScene();
}

QByteArray MainWindow::closePanelsAndSaveLayout() {
  setPresenting(false);
  showWorkDock(nullptr);
  return saveState();
}

void MainWindow::addStatusBar() {
  status_->setIndent(8);
  status_->setMinimumWidth(1);
  statusBar()->setSizeGripEnabled(false);
  statusBar()->addWidget(status_, 1);
  for (BusyIndicator* busy : {reading_, sharing_, waiting_}) {
    statusBar()->addPermanentWidget(busy);
    busy->hide();
  }
}

void MainWindow::frameScene() const {
  viewport_->frameScene();
}

void MainWindow::showOutput(bool shown) const {
  if (!beforePresenting_) outputDock_->setVisible(shown);
}

void MainWindow::displayViews(const Picture& picture, const DocumentState& document) {
  if (picture.theme != picture_.theme) applyTheme(picture.theme);
  picture_ = picture;
  const QString trouble = picture.playing ? QString() : troubleText(picture, document);
  const bool problem = !trouble.isEmpty();
  banner_->setText(problem ? trouble : QString::fromStdString(picture.hint));
  if (banner_->property("problem") != problem) {
    banner_->setProperty("problem", problem);
    banner_->style()->polish(banner_);
  }
  legend_->update();
  const QString title = document.show.title.isEmpty() ? document.name : document.show.title;
  title_->setText(title_->fontMetrics().elidedText(title, Qt::ElideRight, width() * 24 / 25));
  presentPanel_->display(document.show.presenting ? picture : Picture());
  presentBar_->display(picture, document.show);
  showViews();
}

void MainWindow::display(const Picture& picture, const Picture& inViews, const DocumentState& document) {
  const bool presenting = document.show.presenting;
  // In a title, "[*]" is Qt's place for the modified mark, and is escaped by doubling.
  setWindowTitle(QString(document.name).replace("[*]", "[*][*]") + "[*] – FourTran Studio");
  setWindowModified(document.modified);
  status_->setText(statusText(picture, document.live));
  setPresenting(presenting);
  menus_->display(picture, document);
  stepBar_->display(presenting && document.steps.count < 2 ? StepState() : document.steps);
  scenePanel_->display(picture);
  QDockWidget* const workDock = presenting                               ? nullptr
                                : picture.lab.open                       ? labDock_
                                : document.panel == LearnPanel::Teach    ? teachDock_
                                : document.panel == LearnPanel::Evaluate ? evaluateDock_
                                                                         : nullptr;
  if (picture.lab.open) showWorkDock(workDock);
  // While another panel has its room, it would only slow a drag.
  distributionPanel_->display((presenting || workDock == labDock_ || workDock == teachDock_) &&
                                      distributionDock_->isHidden()
                                  ? Picture{.theme = picture.theme}
                                  : picture);
  pipeline_->display(picture);
  lab_->display(workDock == labDock_ ? picture : Picture{.theme = picture.theme}, document.lab);
  displayViews(inViews, document);
  showWorkDock(workDock);
  displayProgress(document);
}

void MainWindow::displayProgress(const DocumentState& document) {
  menus_->learnMenu().display(picture_, document);
  teach_->display(picture_.theme, document);
  evaluate_->display(picture_.theme, document.evaluation);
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
