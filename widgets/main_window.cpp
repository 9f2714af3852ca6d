#include "widgets/main_window.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <QScrollArea>
#include <QStatusBar>
#include <QStyle>
#include <QVBoxLayout>

#include "model/scene/workspace.h"
#include "render/hand_trial.h"
#include "render/legend.h"
#include "render/readouts.h"
#include "render/symmetry_text.h"
#include "render/views.h"
#include "widgets/canvas.h"
#include "widgets/distribution_panel.h"
#include "widgets/lab/lab_panel.h"
#include "widgets/learn/evaluate_panel.h"
#include "widgets/learn/teach_panel.h"
#include "widgets/output_panel.h"
#include "widgets/pipeline_panel.h"
#include "widgets/scene_panel.h"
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

/// What stands between the user and a good answer, if anything does.
QString troubleText(const Picture& picture, const DocumentState& document) {
  if (picture.stale && !document.live && !picture.saved)
    return "Live is off. Press Step to run the policy on this scene.";
  if (picture.problem.empty()) {
    if (!picture.lensProblem.empty()) return QString::fromStdString(picture.lensProblem);
    if (picture.rival && !picture.rival->problem.empty())
      return "No second answer: " + QString::fromStdString(picture.rival->problem);
    const std::string stray = picture.saved ? "" : strayObjectNote(picture.scene);
    return QString::fromStdString(stray.empty() && picture.answer ? picture.answer->caution() : stray);
  }
  const bool served = !document.command.isEmpty() && !picture.saved;
  return "No answer: " + QString::fromStdString(picture.problem) + (served ? "\nCtrl+R restarts the command." : "");
}

QString statusText(const Picture& picture, bool live) {
  if (!picture.answer) {
    return !picture.stale || !live || !picture.problem.empty() ? "No answer"
           : picture.saved                                     ? "Summing the field…"
                                                               : "Running the policy…";
  }
  if (const std::optional<Pose>& pointed = picture.preview) {
    const Eigen::Vector3d angles = degrees(1) * rollPitchYaw(pointed->linear());
    return QString::asprintf("Roll %.0f°, pitch %.0f°, yaw %.0f°. Click to keep this pose.", angles[0], angles[1],
                             angles[2]);
  }
  QStringList parts;
  if (const Choice* choice = picture.choice()) {
    const Spot spot = picture.spots().front();
    parts << voxelText(spot) << cellText(*choice, spot.point) << QString::fromStdString(choice->field->description());
  }
  const Decision& decision = picture.answer->decision;
  parts << QString("%1 in %2 ms")
               .arg(picture.saved    ? "summed"
                    : decision.place ? "pick and place"
                                     : "pick")
               .arg(decision.milliseconds, 0, 'f', 0);
  if (picture.lab.trial)
    parts << "off its symmetric answer by " + gapText(picture.lab.trial->outcome.gap(&ActionGap::raw));
  if (picture.stale) parts << (live || picture.saved ? "updating…" : "out of date: press Step");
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
      viewports_{viewport_},
      viewRow_(new QHBoxLayout),
      menus_(new Menus(*this, intents, tasks, {[this] { viewport_->frameScene(); }, [this] { viewport_->closeIn(); }})),
      scenePanel_(new ScenePanel(intents, menus_->layerToggles())),
      distributionPanel_(new DistributionPanel(intents, menus_->compareMenu())),
      banner_(plainLabel()),
      legend_(new Canvas([this](QPainter& painter, const QRectF& area) {
        painter.fillRect(area, picture_.theme.well);
        paintLegend(painter, area, picture_);
      })),
      status_(faintLabel()),
      stepBar_(new StepBar(intents)),
      output_(new OutputPanel),
      pipeline_(new PipelinePanel(intents)),
      lab_(new LabPanel(intents, menus_->labMenu())),
      teach_(new TeachPanel(intents, menus_->learnMenu())),
      evaluate_(new EvaluatePanel(intents, menus_->learnMenu())),
      reading_(new BusyIndicator),
      waiting_(new BusyIndicator) {
  applyTheme(picture_.theme);
  setAcceptDrops(true);
  resize(QSize(1440, 860).boundedTo(screen()->availableSize()));
  banner_->setObjectName("banner");
  banner_->setWordWrap(true);
  legend_->setFixedHeight(kLegendHeight);
  setCentralWidget(new QWidget);
  auto* column = new QVBoxLayout(centralWidget());
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(banner_);
  viewRow_->setSpacing(1);
  viewRow_->addWidget(viewport_, 1);
  column->addLayout(viewRow_, 1);
  column->addWidget(legend_);
  column->addWidget(stepBar_);
  addDock("Scene panel", Qt::LeftDockWidgetArea, scenePanel_, 250);
  distributionDock_ = addDock("Distribution panel", Qt::RightDockWidgetArea, distributionPanel_, 430);
  setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  labDock_ = addWorkDock("Symmetry lab", lab_);
  teachDock_ = addWorkDock("Teach", teach_);
  evaluateDock_ = addWorkDock("Evaluate", evaluate_);
  connect(distributionDock_->toggleViewAction(), &QAction::triggered, this,
          [this] { distributionPanel_->display(picture_); });
  QDockWidget* pipelineDock = addBottomDock("Pipeline", pipeline_);
  pipelineDock->setTitleBarWidget(new QWidget);
  pipelineDock->toggleViewAction()->setShortcut(QKeySequence("A"));
  pipelineDock->toggleViewAction()->setToolTip("The policy's architecture, stage by stage (A)");
  menus_->addPanelButtons({menus_->labMenu().open, pipelineDock->toggleViewAction(), menus_->learnMenu().teach,
                           menus_->learnMenu().evaluate});
  outputDock_ = addBottomDock("Python output", output_);
  addStatusBar();
  viewport_->setFocus();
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
  if (wide && !distributionDock_->isHidden()) {
    distributionHidden_ = true;
    distributionDock_->hide();
  } else if (!wide && std::exchange(distributionHidden_, false)) {
    distributionDock_->show();
  }
  workDock_ = dock;
  if (dock != nullptr) dock->show();
  frameScene();
}

QByteArray MainWindow::closePanelsAndSaveLayout() {
  showWorkDock(nullptr);
  return saveState();
}

void MainWindow::addStatusBar() {
  status_->setIndent(8);
  status_->setMinimumWidth(1);
  statusBar()->setSizeGripEnabled(false);
  statusBar()->addWidget(status_, 1);
  for (BusyIndicator* busy : {reading_, waiting_}) {
    statusBar()->addPermanentWidget(busy);
    busy->hide();
  }
}

void MainWindow::frameScene() const {
  viewport_->frameScene();
}

void MainWindow::showOutput(bool shown) const {
  outputDock_->setVisible(shown);
}

void MainWindow::display(const Picture& picture, const DocumentState& document) {
  if (picture.theme != picture_.theme) applyTheme(picture.theme);
  picture_ = picture;
  // In a title, "[*]" is Qt's place for the modified mark, and is escaped by doubling.
  setWindowTitle(QString(document.name).replace("[*]", "[*][*]") + "[*] – FourTran Studio");
  setWindowModified(document.modified);
  const QString trouble = troubleText(picture, document);
  const bool problem = !trouble.isEmpty();
  banner_->setText(problem ? trouble : QString::fromStdString(picture.hint));
  if (banner_->property("problem") != problem) {
    banner_->setProperty("problem", problem);
    banner_->style()->polish(banner_);
  }
  status_->setText(statusText(picture, document.live));
  legend_->update();
  menus_->display(picture, document);
  stepBar_->display(document.steps);
  scenePanel_->display(picture);
  QDockWidget* const workDock = picture.lab.open                         ? labDock_
                                : document.panel == LearnPanel::Teach    ? teachDock_
                                : document.panel == LearnPanel::Evaluate ? evaluateDock_
                                                                         : nullptr;
  if (picture.lab.open) showWorkDock(workDock);
  // While another panel has its room, it would only slow a drag.
  distributionPanel_->display((workDock == labDock_ || workDock == teachDock_) && distributionDock_->isHidden()
                                  ? Picture{.theme = picture.theme}
                                  : picture);
  pipeline_->display(picture);
  lab_->display(picture.lab.open ? picture : Picture{.theme = picture.theme}, document.lab);
  showViews();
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
