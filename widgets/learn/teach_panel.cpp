#include "widgets/learn/teach_panel.h"

#include <QBoxLayout>

#include "widgets/canvas.h"
#include "widgets/controls.h"
#include "widgets/style.h"

namespace fourtran {
namespace {

QString draftText(const TeachState& state) {
  if (!state.obstacle.empty()) return QString::fromStdString(state.obstacle);
  if (!state.note.empty() || !state.hasGrasp) return QString::fromStdString(state.note);
  if (!state.flaw) return "…";
  if (!state.flaw->empty()) return "As it is, " + QString::fromStdString(*state.flaw) + '.';
  if (state.planar) return "The gripper comes down on the object.";
  return state.hasGoal ? "The grasp holds, and nothing is hit." : "The grasp holds.";
}

}  // namespace

TeachPanel::TeachPanel(Intents& intents, const LearnMenu& menu)
    : flaw_(plainLabel()),
      list_(new QListWidget),
      progress_(thinProgressBar()),
      note_(noteLabel()),
      curve_(new Canvas([this](QPainter& painter, const QRectF& area) {
        paintLossCurve(painter, area, training_.losses, training_.total, theme_);
      })) {
  flaw_->setObjectName("draft verdict");
  flaw_->setWordWrap(true);
  flaw_->setAlignment(Qt::AlignTop);
  note_->setAlignment(Qt::AlignTop);
  curve_->setObjectName("loss curve");
  curve_->setMinimumSize(220, 170);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(12, 4, 12, 8);
  row->setSpacing(18);
  for (QLayout* column : {makeDraftColumn(menu), makeListColumn(intents, menu), makeTrainingColumn(menu)}) {
    auto* holder = new QWidget;
    column->setContentsMargins({});
    column->setSpacing(5);
    holder->setLayout(column);
    holder->setFixedWidth(std::array{290, 238, 220}.at(row->count()));
    row->addWidget(holder);
  }
  row->addWidget(curve_, 1);
}

QLayout* TeachPanel::makeDraftColumn(const LearnMenu& menu) const {
  auto* column = new QVBoxLayout;
  column->addWidget(headingLabel("Demonstrate"));
  column->addWidget(buttonRow(QList{menu.grasp} + menu.nudges));
  column->addWidget(buttonRow({menu.goal, menu.lower}));
  column->addWidget(buttonRow({menu.add, menu.correct}));
  column->addWidget(flaw_, 1);
  return column;
}

QLayout* TeachPanel::makeListColumn(Intents& intents, const LearnMenu& menu) {
  list_->setObjectName("demonstrations");
  list_->setAccessibleName("Demonstrations");
  list_->setToolTip("Click one to see or mend it");
  list_->setFocusPolicy(Qt::TabFocus);
  list_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
    connect(list_, chosen, this, [this, &intents] { Q_EMIT intents.showDemonstration(list_->currentRow()); });
  }
  QToolButton* remove = flatButton("Remove demonstration", "Remove", "Remove the selected one. Undo brings it back.");
  remove_ = remove;
  remove->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  connect(remove, &QToolButton::clicked, this,
          [this, &intents] { Q_EMIT intents.removeDemonstration(list_->currentRow()); });
  QWidget* buttons = buttonRow({menu.openDemonstrations, menu.saveDemonstrations});
  buttons->layout()->addWidget(remove);
  auto* column = new QVBoxLayout;
  column->addWidget(headingLabel("Demonstrations"));
  column->addWidget(list_, 1);
  column->addWidget(buttons);
  return column;
}

QLayout* TeachPanel::makeTrainingColumn(const LearnMenu& menu) const {
  auto* column = new QVBoxLayout;
  column->addWidget(headingLabel("Train and try"));
  column->addWidget(buttonRow({menu.train, menu.carryOn, menu.cancelTraining}));
  column->addWidget(actionCheckBox(menu.vary));
  column->addWidget(buttonRow({menu.shuffle, menu.saveCheckpoint}));
  column->addWidget(progress_);
  column->addWidget(note_, 1);
  return column;
}

void TeachPanel::display(const Theme& theme, const DocumentState& document) {
  const TeachState& state = document.teach;
  theme_ = theme;
  training_ = document.training;
  flaw_->setText(draftText(state));
  markLabel(*flaw_, state.flaw && state.note.empty() ? std::optional(state.flaw->empty()) : std::nullopt);
  if (std::exchange(listed_, state.demonstrations) != state.demonstrations) {
    list_->clear();
    list_->addItems(listed_);
  }
  if (std::exchange(current_, state.current) != state.current || list_->currentRow() < 0)
    list_->setCurrentRow(current_);
  remove_->setEnabled(!listed_.isEmpty());
  progress_->setVisible(training_.running);
  progress_->setRange(0, training_.total);
  progress_->setValue(training_.done);
  note_->setText(QString::fromStdString(training_.note));
  curve_->update();
}

}  // namespace fourtran
