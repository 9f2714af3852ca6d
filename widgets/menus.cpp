#include "widgets/menus.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>
#include <QToolButton>

#include "render/readouts.h"
#include "widgets/panel_menu.h"
#include "widgets/reading_dialogs.h"
#include "widgets/style.h"

namespace fourtran {
namespace {

constexpr const char* kGeometryPatterns =
    "*.obj *.stl *.ply *.dae *.glb *.gltf *.off *.pcd *.xyz *.xyzrgb *.xyzn *.pts *.asc *.csv *.tsv *.txt *.npy *.npz "
    "*.pt *.pkl *.safetensors *.png *.jpg *.jpeg";
constexpr const char* kModelPatterns = "*.safetensors *.pt *.pt2 *.pth *.ts *.ckpt";

constexpr const char* kMouseHelp = R"(Drag a ring: turn the selected object
Drag an arrow, or any object: move it
Shift while dragging: snap to 15° or 10 mm

Click an object: select it
Click the heat, free space or the selected object: show that voxel's distribution
Arrow keys, Page Up and Page Down: move the selected voxel
Point at a plot or a mode: the gripper takes that pose. Click: keep it
Esc: go back to the best action and its voxel

Drag the background, or right-drag: orbit
Middle-drag, or Shift and drag the background: pan
Wheel: zoom. C: draw in to the voxel
Shift and the arrow keys: orbit. J: select the next object

Space: play the rollout. F5: present. F6: take the tour)";

struct LayerToggle {
  const char* text;
  const char* shortcut;
  const char* tip;
  bool Layers::* flag;
};

constexpr std::array<LayerToggle, 7> kLayerToggles{{
    {"&Voxels, as the policy sees them", "V", "Draw the observed voxels in place of the meshes (V)", &Layers::voxels},
    {"Probability &heat", "H", "The likeliest cells, or a slice (H)", &Layers::heat},
    {"Orientation gl&yphs", "D", "The distribution over rotations at each of the likeliest cells (D)", &Layers::glyphs},
    {"&Grippers", "G", "The predicted pick and place (G)", &Layers::grippers},
    {"Gh&ost of the placed object", "O", "Where the picked object would end up (O)", &Layers::ghost},
    {"&Recorded poses", "R", "The demonstrated and executed poses of a data set or rollout (R)", &Layers::recorded},
    {"Gi&zmo", "Z", "Rings and arrows on the selected object (Z)", &Layers::gizmo},
}};

QAction* checkable(QAction* action, bool checked) {
  action->setCheckable(true);
  action->setChecked(checked);
  return action;
}

QToolButton* addMenuButton(QToolBar& bar, QMenu* menu, const QString& text) {
  auto* button = new QToolButton;
  button->setText(text);
  button->setMenu(menu);
  button->setPopupMode(QToolButton::InstantPopup);
  bar.addWidget(button);
  return button;
}

}  // namespace

Menus::Menus(QMainWindow& window, Intents& intents, const QStringList& tasks, const CameraMoves& camera)
    : QObject(&window), window_(window), intents_(intents) {
  addFileMenu();
  addEditMenu();
  addPolicyMenu(tasks);
  addViewMenu(camera);
  addCompareMenu(tasks);
  window_.menuBar()->addMenu(lab_ = new LabMenu(intents, &window));
  window_.menuBar()->addMenu(learn_ = new LearnMenu(intents, &window));
  window_.menuBar()->addMenu(present_ = new PresentMenu(intents, &window));
  window_.menuBar()->addMenu(share_ = new ShareMenu(intents, &window));
  window_.menuBar()->addMenu(new PanelMenu(window));
  window_.menuBar()->addMenu("&Help")->addAction("&Mouse and keys", QKeySequence::HelpContents, this, [this] {
    QMessageBox::about(&window_, "Mouse and keys", kMouseHelp);
  });
  addToolBar();
  // So that their keys still work while the menu bar is hidden.
  window_.addActions(window_.menuBar()->actions());
}

QStringList Menus::askForFiles(const QString& title, const QString& filter) {
  const QStringList paths = QFileDialog::getOpenFileNames(&window_, title, lastFolder_, filter + ";;All files (*)");
  if (!paths.isEmpty()) lastFolder_ = QFileInfo(paths.front()).path();
  return paths;
}

void Menus::addFileMenu() {
  QMenu& file = *window_.menuBar()->addMenu("&File");
  open_ = file.addAction("&Open…", QKeySequence::Open, this, [this] {
    Q_EMIT intents_.open(
        askForFiles("Open", QString("Sessions, models, fields and geometry (*.json *.fourtran *.html %1 %2)")
                                .arg(kModelPatterns, kGeometryPatterns)));
  });
  open_->setIconText("Open");
  open_->setToolTip("Open a scene, a model, a saved field, meshes or a cloud (Ctrl+O)");
  file.addAction("Open &folder…", QKeySequence("Ctrl+Shift+O"), this, [this] {
    const QString folder =
        QFileDialog::getExistingDirectory(&window_, "Open a data set, a rollout or a folder of fields", lastFolder_);
    if (!folder.isEmpty()) Q_EMIT intents_.open({folder});
  });
  recent_ = file.addMenu("Open &recent");
  file.addAction("&Add objects or a field…", QKeySequence("Ctrl+I"), this, [this] {
    Q_EMIT intents_.add(
        askForFiles("Add to the scene", QString("Meshes, clouds and fields (%1)").arg(kGeometryPatterns)));
  });
  readAs_ = file.addAction("Rea&d the field as…", this, [this] {
    if (const auto reading = askHowToRead(&window_, document_.fieldReading.value_or(Reading())))
      Q_EMIT intents_.rereadField(*reading);
  });
  file.addSeparator();
  tasks_ = file.addMenu("Open &task");
  shuffle_ = file.addAction("&New scene", QKeySequence::New, &intents_, &Intents::shuffle);
  shuffle_->setToolTip("Another random scene of the task (Ctrl+N)");
  file.addSeparator();
  file.addAction("&Save session", QKeySequence::Save, &intents_, &Intents::save);
  file.addAction("Sa&ve session as…", QKeySequence("Ctrl+Shift+S"), &intents_, &Intents::saveAs);
  file.addSeparator();
  file.addAction("&Quit", QKeySequence("Ctrl+Q"), &window_, &QWidget::close);
}

void Menus::addEditMenu() {
  QMenu& edit = *window_.menuBar()->addMenu("&Edit");
  undo_ = edit.addAction("&Undo", QKeySequence::Undo, &intents_, &Intents::undo);
  redo_ = edit.addAction("&Redo", &intents_, &Intents::redo);
  redo_->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
  edit.addSeparator();
  edit.addAction("Select the &next object", QKeySequence("J"), this, [this] {
    if (!picture_.scene.objects.empty())
      Q_EMIT intents_.selectObject((picture_.selectedObject.value_or(-1) + 1) % countOf(picture_.scene.objects));
  });
  remove_ = edit.addAction("Re&move object", QKeySequence::Delete, this, [this] {
    if (picture_.selectedObject) Q_EMIT intents_.removeObject(*picture_.selectedObject);
  });
  edit.addSeparator();
  copies_ = {edit.addAction("Copy p&ick as a 4 × 4 matrix", QKeySequence("Ctrl+Shift+1"), this,
                            [this] { copyPose(Phase::Pick); }),
             edit.addAction("Copy p&lace as a 4 × 4 matrix", QKeySequence("Ctrl+Shift+2"), this,
                            [this] { copyPose(Phase::Place); })};
}

void Menus::addPolicyMenu(const QStringList& tasks) {
  QMenu& policy = *window_.menuBar()->addMenu("&Policy");
  checkpoints_ = policy.addMenu("&Checkpoint");
  for (const QString& task : tasks) {
    tasks_->addAction(task, this, [this, task] { Q_EMIT intents_.openTask(task); });
    checkpoints_->addAction(task, this, [this, task] { Q_EMIT intents_.useBundledCheckpoint(task); });
  }
  checkpoints_->addSeparator();
  checkpoints_->addAction("From a &file…", this, [this] {
    const QStringList paths =
        askForFiles("Run a checkpoint or an exported model", QString("Models (%1)").arg(kModelPatterns));
    if (!paths.isEmpty()) Q_EMIT intents_.usePolicyFile(paths.front());
  });
  savedField_ = checkpoints_->addAction("The &saved field", &intents_, &Intents::showSavedField);
  QAction* python =
      policy.addAction("Connect to &Python…", QKeySequence("Ctrl+P"), &intents_, &Intents::connectToPython);
  checkpoints_->addAction(python);
  restart_ = policy.addAction("&Restart the command", QKeySequence("Ctrl+R"), &intents_, &Intents::restartCommand);
  policy.addSeparator();
  live_ = checkable(policy.addAction("&Live", QKeySequence("L"), &intents_, &Intents::setLive), true);
  live_->setToolTip("Run the policy on every change (L)");
  step_ = policy.addAction("&Step", QKeySequence("S"), &intents_, &Intents::step);
  step_->setToolTip("Run the policy once, while Live is off (S)");
}

void Menus::addViewMenu(const CameraMoves& camera) {
  view_ = window_.menuBar()->addMenu("&View");
  phases_ = {view_->addAction("P&ick", QKeySequence("1"), this, [this] { Q_EMIT intents_.setPhase(Phase::Pick); }),
             view_->addAction("P&lace", QKeySequence("2"), this, [this] { Q_EMIT intents_.setPhase(Phase::Place); })};
  phases_[0]->setToolTip("Show the pick field (1)");
  phases_[1]->setToolTip("Show the place field, given the predicted pick (2)");
  auto* exclusive = new QActionGroup(this);
  for (QAction* phase : phases_) exclusive->addAction(checkable(phase, false));
  view_->addSeparator();
  for (const LayerToggle& toggle : kLayerToggles) {
    QAction* action = view_->addAction(toggle.text, QKeySequence(toggle.shortcut), this, [this, toggle](bool shown) {
      Layers layers = picture_.layers;
      layers.*toggle.flag = shown;
      Q_EMIT intents_.setLayers(layers);
    });
    action->setToolTip(toggle.tip);
    layerToggles_ << checkable(action, picture_.layers.*toggle.flag);
  }
  view_->addSeparator();
  steps_ = {view_->addAction("&Previous step", QKeySequence("["), this,
                             [this] { Q_EMIT intents_.showStep(document_.steps.index - 1); }),
            view_->addAction("&Next step", QKeySequence("]"), this,
                             [this] { Q_EMIT intents_.showStep(document_.steps.index + 1); })};
  addCameraMenu(camera);
  followBest_ = view_->addAction("Back to the &best action", QKeySequence("Esc"), &intents_, &Intents::followBest);
  dark_ = checkable(
      view_->addAction("&Dark theme", this,
                       [this](bool dark) { Q_EMIT intents_.setTheme(dark ? Theme::dark() : Theme::light()); }),
      true);
  view_->addSeparator();
}

void Menus::addCameraMenu(const CameraMoves& camera) {
  QMenu& menu = *view_->addMenu("&Camera");
  menu.addAction("&Frame the scene", QKeySequence("F"), this, camera.frameScene);
  menu.addAction("&Close to the voxel", QKeySequence("C"), this, camera.closeIn);
  menu.addSeparator();
  for (const auto& [text, keys, pixels, zoom] : {std::tuple("Orbit &left", "Shift+Left", QPointF(30, 0), 1.0),
                                                 {"Orbit &right", "Shift+Right", QPointF(-30, 0), 1.0},
                                                 {"Orbit &up", "Shift+Up", QPointF(0, 20), 1.0},
                                                 {"Orbit &down", "Shift+Down", QPointF(0, -20), 1.0},
                                                 {"Zoom &in", "Ctrl+=", QPointF(), 1.2},
                                                 {"Zoom &out", "Ctrl+-", QPointF(), 1 / 1.2}}) {
    menu.addAction(text, QKeySequence(keys), this, [orbit = camera.orbit, pixels, zoom] { orbit(pixels, zoom); });
  }
}

void Menus::addCompareMenu(const QStringList& tasks) {
  compare_ = window_.menuBar()->addMenu("&Compare");
  pin_ = compare_->addAction("&Pin this voxel", QKeySequence("P"), &intents_, &Intents::pinVoxel);
  compare_->addSeparator();
  for (const QString& task : tasks)
    compare_->addAction("With " + task, this, [this, task] { Q_EMIT intents_.compareWith(task); });
  compare_->addAction("With a checkpoint from a &file…", this, [this] {
    const QStringList paths =
        askForFiles("Run a second checkpoint or exported model", QString("Models (%1)").arg(kModelPatterns));
    if (!paths.isEmpty()) Q_EMIT intents_.compareWith(paths.front());
  });
  compare_->addSeparator();
  stopComparing_ = compare_->addAction("&Stop comparing", QKeySequence("Shift+P"), &intents_, &Intents::stopComparing);
}

void Menus::addPanelButtons(const QList<QAction*>& toggles) {
  bar_->addSeparator();
  bar_->addActions(toggles);
  auto* gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  bar_->addWidget(gap);
  addMenuButton(*bar_, share_, "Share ▾");
  addMenuButton(*bar_, present_->tours, "Tour ▾");
  bar_->addAction(present_->present);
}

void Menus::addToolBar() {
  bar_ = window_.addToolBar("Tool bar");
  QToolBar& bar = *bar_;
  bar.setObjectName("toolBar");
  bar.setMovable(false);
  bar.toggleViewAction()->setVisible(false);
  bar.addAction(open_);
  addMenuButton(bar, tasks_, "Task ▾");
  bar.addAction(shuffle_);
  checkpointButton_ = addMenuButton(bar, checkpoints_, {});
  bar.addSeparator();
  bar.addActions({phases_[0], phases_[1]});
  bar.addSeparator();
  bar.addActions({live_, step_, present_->play});
}

void Menus::copyPose(Phase phase) const {
  const Choice* choice = picture_.answer ? picture_.answer->decision.choice(phase) : nullptr;
  if (choice != nullptr) QApplication::clipboard()->setText(matrixText(choice->gripper()));
}

void Menus::setRecentFiles(const QStringList& paths) {
  // Later, since one of these actions may be the one that is running.
  for (QAction* action : recent_->actions()) {
    recent_->removeAction(action);
    action->deleteLater();
  }
  for (const QString& path : paths) {
    recent_->addAction(menuText(path), this, [this, path] { Q_EMIT intents_.open({path}); });
  }
  recent_->setEnabled(!paths.isEmpty());
}

void Menus::display(const Picture& picture, const DocumentState& document) {
  picture_ = picture;
  document_ = document;
  lab_->display(picture, document.lab);
  present_->display(picture, document);
  share_->display(picture, document);
  // Its key then leaves the presentation.
  followBest_->setEnabled(!document.show.presenting);
  readAs_->setEnabled(document.fieldReading.has_value());
  savedField_->setEnabled(document.fieldReading && !picture.saved);
  restart_->setEnabled(!document.command.isEmpty());
  steps_[0]->setEnabled(document.steps.index > 0);
  steps_[1]->setEnabled(document.steps.index + 1 < document.steps.count);
  undo_->setEnabled(!document.undoText.isEmpty());
  undo_->setText("&Undo " + menuText(document.undoText));
  redo_->setEnabled(!document.redoText.isEmpty());
  redo_->setText("&Redo " + menuText(document.redoText));
  remove_->setEnabled(picture.selectedObject.has_value());
  pin_->setEnabled(picture.choice() != nullptr);
  stopComparing_->setEnabled(picture.pinned || picture.rival);
  live_->setChecked(document.live);
  step_->setEnabled(!document.live || (picture.stale && !picture.problem.empty()));
  dark_->setChecked(picture.theme == Theme::dark());
  checkpointButton_->setText("Policy: " + menuText(QString::fromStdString(picture.policyName)) + " ▾");
  phases_[static_cast<int>(picture.phase)]->setChecked(true);
  for (const Phase phase : {Phase::Pick, Phase::Place}) {
    copies_[static_cast<int>(phase)]->setEnabled(picture.answer && !picture.stale &&
                                                 picture.answer->decision.choice(phase));
  }
  for (int index = 0; index < countOf(kLayerToggles); ++index) {
    layerToggles_[index]->setChecked(picture.layers.*kLayerToggles[index].flag);
  }
}

}  // namespace fourtran
