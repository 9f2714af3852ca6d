#include "widgets/controls.h"

#include "widgets/style.h"

namespace fourtran {
namespace {

template <class Widget>
Widget* named(Widget* widget, const QString& name, const QString& tip) {
  widget->setObjectName(name);
  widget->setAccessibleName(name);
  widget->setToolTip(tip);
  widget->setFocusPolicy(Qt::TabFocus);
  return widget;
}

}  // namespace

QComboBox* choiceBox(const QString& name, const QStringList& items, const QString& tip) {
  QComboBox* box = named(new QComboBox, name, tip);
  box->addItems(items);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  return box;
}

QSlider* sliderFor(const QString& name, int least, int most, const QString& tip) {
  QSlider* slider = named(new QSlider(Qt::Horizontal), name, tip);
  slider->setRange(least, most);
  slider->setPageStep(1);
  return slider;
}

QToolButton* flatButton(const QString& name, const QString& text, const QString& tip, QMenu* menu) {
  QToolButton* button = named(new QToolButton, name, tip);
  button->setText(text);
  button->setProperty("flat", true);
  button->setMenu(menu);
  button->setPopupMode(QToolButton::InstantPopup);
  return button;
}

QToolButton* actionButton(QAction* action) {
  QToolButton* button = flatButton(action->iconText(), {}, {});
  button->setDefaultAction(action);
  return button;
}

QWidget* buttonRow(const QList<QAction*>& actions) {
  auto* widget = new QWidget;
  auto* row = new QHBoxLayout(widget);
  row->setContentsMargins({});
  for (QAction* action : actions) {
    QToolButton* button = actionButton(action);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    row->addWidget(button);
  }
  return widget;
}

QAction* withTip(QAction* action, const QString& tip) {
  action->setToolTip(action->shortcut().isEmpty() ? tip : QString("%1 (%2)").arg(tip, action->shortcut().toString()));
  return action;
}

QCheckBox* actionCheckBox(QAction* toggle) {
  QCheckBox* box = named(new QCheckBox(toggle->iconText()), toggle->iconText(), toggle->toolTip());
  box->setChecked(toggle->isChecked());
  QObject::connect(box, &QCheckBox::clicked, toggle, &QAction::trigger);
  QObject::connect(toggle, &QAction::toggled, box, &QCheckBox::setChecked);
  return box;
}

QProgressBar* thinProgressBar() {
  auto* bar = new QProgressBar;
  bar->setFixedHeight(10);
  bar->setTextVisible(false);
  return bar;
}

void addControlRow(QGridLayout& grid, const QString& label, QWidget* control, QWidget* value) {
  const int row = grid.rowCount();
  if (!label.isEmpty()) grid.addWidget(faintLabel(label), row, 0);
  grid.addWidget(control, row, 1, 1, value != nullptr ? 1 : 2);
  if (value != nullptr) grid.addWidget(value, row, 2, Qt::AlignRight);
  grid.setColumnStretch(1, 1);
}

void showValue(QSlider& slider, int value) {
  const QSignalBlocker quiet(slider);
  if (!slider.isSliderDown()) slider.setValue(value);
}

QLabel* noteLabel() {
  QLabel* label = faintLabel();
  label->setWordWrap(true);
  label->setMinimumWidth(1);
  return label;
}

}  // namespace fourtran
