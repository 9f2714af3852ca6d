#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QSlider>
#include <QToolButton>

namespace fourtran {

/// Small controls for the panels. Each has `name` as its object's and its accessible name. None takes the keyboard on a
/// click, so the window's keys keep working.

QComboBox* choiceBox(const QString& name, const QStringList& items, const QString& tip);
QSlider* sliderFor(const QString& name, int least, int most, const QString& tip);
QToolButton* flatButton(const QString& name, const QString& text, const QString& tip, QMenu* menu = nullptr);

/// One that stands for `action`, and is named by its text.
QToolButton* actionButton(QAction* action);

/// Such buttons, side by side.
QWidget* buttonRow(const QList<QAction*>& actions);
QCheckBox* actionCheckBox(QAction* toggle);
/// Gives it a tool tip that ends in its keys.
QAction* withTip(QAction* action, const QString& tip);

QProgressBar* thinProgressBar();

/// Adds a row of a faint label, a control and perhaps a value at the right.
void addControlRow(QGridLayout& grid, const QString& label, QWidget* control, QWidget* value = nullptr);

/// Moves a slider without its signal, unless the user is holding it.
void showValue(QSlider& slider, int value);

/// A label that wraps.
QLabel* noteLabel();

}  // namespace fourtran
