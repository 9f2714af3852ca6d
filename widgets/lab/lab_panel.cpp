#include "widgets/lab/lab_panel.h"

#include <QBoxLayout>
#include <QStackedWidget>
#include <QStandardItemModel>
#include <QToolButton>
#include "widgets/controls.h"
#include "widgets/style.h"

namespace fourtran {
namespace {

/// A box that stands for a group of actions.
QComboBox* boxFor(const QString& name, const QActionGroup* group, const QString& tip) {
  QComboBox* box = choiceBox(name, {}, tip);
  for (const QAction* action : group->actions()) {
    box->addItem(action->text());
    box->setItemData(box->count() - 1, action->toolTip(), Qt::ToolTipRole);
  }
  QObject::connect(box, &QComboBox::activated, group, [group](int index) { group->actions()[index]->trigger(); });
  return box;
}

}  // namespace

LabPanel::LabPanel(Intents& intents, const LabMenu& menu)
    : menu_(menu),
      tabs_(new QTabBar),
      work_(faintLabel()),
      progress_(thinProgressBar()),
      hand_(new HandPage),
      sweep_(new SweepPage(intents)),
      check_(new CheckPage(intents, menu)) {
  QToolButton* cancel = flatButton("Cancel lab work", "Cancel", "Stop, and keep the last result");
  cancel_ = cancel;
  connect(cancel, &QToolButton::clicked, &intents, &Intents::cancelLabWork);
  tabs_->setObjectName("lab pages");
  tabs_->setDrawBase(false);
  tabs_->setFocusPolicy(Qt::TabFocus);
  progress_->setFixedWidth(160);
  work_->setMinimumWidth(1);
  work_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  auto* pages = new QStackedWidget;
  for (const auto& [name, page] : std::initializer_list<std::pair<const char*, QWidget*>>{
           {"By hand", hand_}, {"Sweep", sweep_}, {"Check", check_}}) {
    tabs_->addTab(name);
    pages->addWidget(page);
  }
  connect(tabs_, &QTabBar::currentChanged, this, [this, pages](int page) {
    pages->setCurrentIndex(page);
    hand_->display(picture_, state_);
  });

  auto* heading = new QHBoxLayout;
  heading->addWidget(tabs_);
  heading->addWidget(work_, 1);
  heading->addWidget(progress_);
  heading->addWidget(cancel);
  auto* column = new QVBoxLayout;
  column->addLayout(heading);
  column->addWidget(pages, 1);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(12, 4, 12, 4);
  row->setSpacing(14);
  row->addWidget(makeControls(menu));
  row->addLayout(column, 1);
  column->setSpacing(5);
}

QWidget* LabPanel::makeControls(const LabMenu& menu) {
  auto* controls = new QWidget;
  controls->setFixedWidth(176);
  auto* column = new QVBoxLayout(controls);
  column->setContentsMargins({});
  column->setSpacing(4);
  mover_ = boxFor("Mover", menu.movers,
                  "What Random, Spin and the sweeps move. With the whole scene, a drag moves everything.");
  fault_ = boxFor("Fault", menu.faults, "Break a Fourier Transporter on purpose, to see what that looks like");
  cuts_ = buttonRow(menu.cuts->actions());
  for (QWidget* part : std::initializer_list<QWidget*>{
           headingLabel("Reference"), buttonRow({menu.pin, menu.back}), headingLabel("Turn"), mover_, cuts_,
           buttonRow({menu.random, menu.spin}), buttonRow({menu.snap}), headingLabel("Planted fault"), fault_}) {
    column->addWidget(part);
  }
  column->addStretch();
  return controls;
}

void LabPanel::showWork(const LabState& state) {
  const bool working = state.working != LabState::Work::None;
  progress_->setVisible(working);
  cancel_->setVisible(working);
  progress_->setRange(0, state.total);
  progress_->setValue(state.done);
  const QString what = std::array{"", "Sweeping", "Checking", "Writing the report"}.at(static_cast<int>(state.working));
  work_->setText(!working          ? QString::fromStdString(state.workNote)
                 : state.total > 0 ? QString("%1: %2 of %3").arg(what).arg(state.done).arg(state.total)
                                   : what + "…");
}

void LabPanel::display(const Picture& picture, const LabState& state) {
  const bool startsCheck = state.working == LabState::Work::Check && state_.working != state.working;
  picture_ = picture;
  state_ = state;
  if (startsCheck) tabs_->setCurrentIndex(2);
  mover_->setEnabled(state.pinned);
  for (int mover = 0; mover < mover_->count(); ++mover) {
    static_cast<QStandardItemModel*>(mover_->model())
        ->item(mover)
        ->setEnabled(menu_.movers->actions()[mover]->isEnabled());
  }
  mover_->setCurrentIndex(static_cast<int>(state.mover));
  fault_->setEnabled(state.fault.has_value());
  fault_->setCurrentIndex(static_cast<int>(state.fault.value_or(Fault::None)));
  cuts_->setVisible(menu_.cuts->isEnabled());
  showWork(state);
  hand_->display(picture, state);
  sweep_->display(picture, state);
  check_->display(picture, state);
}

}  // namespace fourtran
