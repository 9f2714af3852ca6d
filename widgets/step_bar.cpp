#include "widgets/step_bar.h"

#include <QCheckBox>
#include <QSlider>
#include <QSpinBox>
#include <QVBoxLayout>

#include "widgets/number_box.h"
#include "widgets/style.h"

namespace fourtran {

StepBar::StepBar(Intents& intents)
    : counter_(plainLabel()),
      slider_(new QSlider(Qt::Horizontal)),
      name_(faintLabel()),
      outcome_(plainLabel()),
      frameLabel_(faintLabel("Frame")),
      frame_(new NumberBox<QSpinBox>),
      problem_(plainLabel()) {
  slider_->setObjectName("steps");
  slider_->setAccessibleName("Step");
  slider_->setToolTip("Move through the steps ([ and ])");
  slider_->setPageStep(1);
  connect(slider_, &QSlider::valueChanged, &intents, &Intents::showStep);
  frame_->setObjectName("frame");
  frame_->setFixedWidth(80);
  frame_->setToolTip(
      "Which frame of the episode the policy observes. At first it is one from before the hand hides the object.");
  connect(frame_, &QSpinBox::valueChanged, &intents, &Intents::showFrame);
  auto* watch = new QCheckBox("Watch");
  watch->setChecked(true);
  watch->setToolTip("Reload as the files are written. On the last step, move on to each new one.");
  connect(watch, &QCheckBox::toggled, &intents, &Intents::setWatching);
  problem_->setObjectName("problem");
  problem_->setWordWrap(true);

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(16, 7, 12, 7);
  auto* row = new QHBoxLayout;
  row->setSpacing(10);
  column->addLayout(row);
  column->addWidget(problem_);
  row->addWidget(counter_);
  row->addWidget(slider_, 3);
  row->addWidget(name_, 2);
  // So that the slider does not move under the mouse as names change.
  name_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  for (QWidget* part : std::initializer_list<QWidget*>{outcome_, frameLabel_, frame_, watch}) row->addWidget(part);
  problem_->hide();
}

void StepBar::display(const StepState& steps) {
  setVisible(steps.count > 0);
  const QSignalBlocker quietSlider(slider_);
  const QSignalBlocker quietFrame(frame_);
  const auto counterText = [&](int index) { return QString("Step %1 of 0–%2").arg(index).arg(steps.count - 1); };
  counter_->setText(counterText(steps.index));
  counter_->setMinimumWidth(counter_->fontMetrics().horizontalAdvance(counterText(steps.count)) + 4);
  slider_->setMaximum(std::max(0, steps.count - 1));
  // While a step is being read, the slider is ahead of what is shown.
  if (steps.index != shown_.index && !slider_->isSliderDown()) slider_->setValue(steps.index);
  counter_->setVisible(steps.count > 1);
  slider_->setVisible(steps.count > 1);
  name_->setText(steps.name);
  outcome_->setText(!steps.success ? "" : *steps.success ? "✓ succeeded" : "✗ failed");
  outcome_->setMinimumWidth(steps.success ? outcome_->fontMetrics().horizontalAdvance("✓ succeeded") + 4 : 0);
  if (steps.frames != shown_.frames || steps.frame != shown_.frame) {
    frame_->setMaximum(steps.frames - 1);
    frame_->setSuffix(QString(" / %1").arg(steps.frames - 1));
    frame_->setValue(steps.frame);
  }
  frameLabel_->setVisible(steps.frames > 1);
  frame_->setVisible(steps.frames > 1);
  shown_ = steps;
}

void StepBar::showProblem(const QString& problem) {
  problem_->setText("Still showing the last step that could be read. " + problem);
  problem_->setVisible(!problem.isEmpty());
}

}  // namespace fourtran
