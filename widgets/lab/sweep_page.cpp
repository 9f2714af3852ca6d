#include "widgets/lab/sweep_page.h"

#include <QBoxLayout>
#include <QToolButton>
#include "model/io/text.h"
#include "widgets/controls.h"
#include "widgets/style.h"

namespace fourtran {

SweepPage::SweepPage(Intents& intents)
    : kind_(choiceBox("Sweep kind",
                      {"Error against angle", "g1 by g2", "Random rotations", "Shifts, whole and fractional"},
                      "What is varied")),
      axis_(choiceBox("Sweep axis", {"z", "x", "y", "1 1 1"}, "A world axis, or type three numbers")) {
  kind_->setMinimumContentsLength(22);
  axis_->setMinimumContentsLength(7);
  axis_->setEditable(true);
  axis_->setFocusPolicy(Qt::StrongFocus);
  QToolButton* run = flatButton("Run sweep", "Run", "Run the policy on each pose, starting from the reference");
  run_ = run;
  view_ = new SeriesView(intents, "sweep", {kind_, faintLabel("Axis"), axis_, run});
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(view_);
  connect(kind_, &QComboBox::currentIndexChanged, this,
          [this](int kind) { axis_->setEnabled(kind != static_cast<int>(SweepOptions::Kind::Random)); });
  connect(run, &QToolButton::clicked, this, [this, &intents] {
    axis_->clearFocus();
    Q_EMIT intents.runSweep({static_cast<SweepOptions::Kind>(kind_->currentIndex()), mover_,
                             axis_->isEnabled() ? typedAxis() : Point::UnitZ()});
  });
}

Point SweepPage::typedAxis() const {
  const std::string text = axis_->currentText().toLower().remove('(').remove(')').replace(',', ' ').toStdString();
  const std::vector<std::string_view> words = wordsOf(text);
  if (words.size() == 3)
    return Point::NullaryExpr([&](Eigen::Index axis) { return parseNumber(words[axis]).value_or(NAN); });
  const std::size_t axis = words.size() == 1 && words[0].size() == 1 ? std::string_view("xyz").find(words[0]) : 3;
  return axis < 3 ? Point(Point::Unit(static_cast<int>(axis))) : Point::Zero();
}

void SweepPage::display(const Picture& picture, const LabState& state) {
  mover_ = state.mover;
  run_->setEnabled(state.pinned && state.working == LabState::Work::None);
  view_->display(picture, state.sweep,
                 "A sweep turns or shifts what is chosen at the left, step by step, and runs the policy each time.");
}

}  // namespace fourtran
