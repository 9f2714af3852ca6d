#include "widgets/lab/lab_menu.h"

#include "widgets/controls.h"
#include "widgets/dialogs.h"

namespace fourtran {
namespace {

/// One checkable action for each name, whose index is given to `chosen` with its new state.
QActionGroup* addChoices(QMenu& menu, const QStringList& names, const std::function<void(int, bool)>& chosen) {
  auto* group = new QActionGroup(&menu);
  for (int index = 0; index < names.size(); ++index) {
    group->addAction(menu.addAction(names[index], &menu, [=](bool on) { chosen(index, on); }))->setCheckable(true);
  }
  return group;
}

}  // namespace

LabMenu::LabMenu(Intents& intents, QWidget* parent) : QMenu("&Symmetry", parent), intents_(intents) {
  setToolTipsVisible(true);
  open =
      addToggle("Symmetry &lab", "Y", "Is this policy equivariant, and if not, where and why?", &Intents::setLabOpen);
  open->setIconText("Symmetry");
  addSeparator();
  pin = withTip(addAction("&Pin reference", QKeySequence("Shift+Y"), &intents, &Intents::pinReference),
                "Take the scene as it is now as the reference");
  pin->setIconText("Pin");
  back = withTip(addAction("&Back to it", QKeySequence("B"), &intents, &Intents::backToReference),
                 "Put everything back where it was pinned");
  movers = addChoices(*addMenu("&Turn"), {"Picked object, g1", "Target, g2", "Whole scene", "Another, selected"},
                      [this](int mover, bool) { Q_EMIT intents_.setMover(static_cast<Mover>(mover)); });
  random = withTip(addAction("&Random", QKeySequence("X"), &intents, &Intents::turnAtRandom),
                   "Turn it by a random rotation of the policy's group");
  spin = addToggle("Sp&in", "Shift+X", "Keep turning it about z", &Intents::setSpinning);
  snap =
      addToggle("S&nap to the cube", "N",
                "Keep to the cube's 24 rotations and whole voxels, where nothing is resampled", &Intents::setSnapping);
  cuts = addChoices(*addMenu("C&ut a part out of the cloud"), {"By piece", "By box"}, [this](int way, bool on) {
    Q_EMIT intents_.setCutting(on ? static_cast<Cutting>(way + 1) : Cutting::No);
  });
  cuts->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
  withTip(cuts->actions()[0], "Click a connected piece of the cloud, to turn it by itself");
  withTip(cuts->actions()[1], "Drag a box over the floor, to turn what stands in it");

  QStringList names{"None"};
  for (const FaultName& fault : kFaults) names << fault.name;
  QMenu& faultMenu = *addMenu("Plant a &fault");
  faultMenu.setToolTipsVisible(true);
  faults =
      addChoices(faultMenu, names, [this](int fault, bool) { Q_EMIT intents_.plantFault(static_cast<Fault>(fault)); });
  for (const FaultName& fault : kFaults) withTip(faults->actions()[static_cast<int>(fault.fault)], fault.meaning);
  addSeparator();
  check = withTip(addAction("&Check", QKeySequence("K"), this, [this] { Q_EMIT intents_.runCheck(false); }),
                  "The lattice rotations and 20 arbitrary pairs, on the reference");
  thorough =
      withTip(addAction("Check t&horoughly", QKeySequence("Shift+K"), this, [this] { Q_EMIT intents_.runCheck(true); }),
              "The same with 100 pairs");
  thorough->setIconText("Thorough");
  report = withTip(addAction("&Save report…", this, &LabMenu::askForReport),
                   "One HTML file, with the plots and the worst case, which opens here again");
}

QAction* LabMenu::addToggle(const QString& text, const char* keys, const QString& tip, void (Intents::*intent)(bool)) {
  QAction* action = withTip(addAction(text, QKeySequence(keys), &intents_, intent), tip);
  action->setCheckable(true);
  return action;
}

void LabMenu::askForReport() {
  const QString path = askWhereToSave(parentWidget(), "Save the report", "Reports (*.html)", "symmetry.html");
  if (!path.isEmpty()) Q_EMIT intents_.saveReport(path);
}

void LabMenu::display(const Picture& picture, const LabState& state) {
  open->setChecked(picture.lab.open);
  const bool runs = !picture.saved && !picture.scene.objects.empty();
  for (QAction* action : {random, spin, snap}) action->setEnabled(state.pinned);
  pin->setEnabled(runs);
  back->setEnabled(runs && picture.lab.open);
  for (QAction* action : {check, thorough}) action->setEnabled(runs && state.working == LabState::Work::None);
  report->setEnabled(state.check && state.working == LabState::Work::None);
  spin->setChecked(state.spinning);
  snap->setChecked(state.snapping);
  movers->setEnabled(state.pinned);
  movers->actions()[static_cast<int>(Mover::Target)]->setEnabled(state.hasTarget);
  movers->actions()[static_cast<int>(Mover::Other)]->setEnabled(state.mover == Mover::Other);
  movers->actions()[static_cast<int>(state.mover)]->setChecked(true);
  faults->setEnabled(state.fault.has_value());
  faults->actions()[static_cast<int>(state.fault.value_or(Fault::None))]->setChecked(true);
  cuts->setEnabled(runs && std::ranges::any_of(picture.scene.objects, &SceneObject::isCloud));
  cuts->actions()[0]->setChecked(picture.lab.cutting == Cutting::Piece);
  cuts->actions()[1]->setChecked(picture.lab.cutting == Cutting::Box);
}

}  // namespace fourtran
