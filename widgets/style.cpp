#include "widgets/style.h"

#include <QApplication>
#include <QStyle>

namespace fourtran {

void applyTheme(const Theme& theme) {
  QPalette palette(theme.panel.lighter(115), theme.panel);
  palette.setColor(QPalette::Base, theme.well);
  palette.setColor(QPalette::AlternateBase, theme.panel);
  palette.setColor(QPalette::ToolTipBase, theme.well);
  palette.setColor(QPalette::Highlight, theme.accent);
  palette.setColor(QPalette::Accent, theme.accent);
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::PlaceholderText, theme.faintText);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, theme.text);
    palette.setColor(QPalette::Disabled, role, toQColor((toColor(theme.faintText) + toColor(theme.panel)) / 2));
  }
  QApplication::setStyle("Fusion");
  QApplication::setPalette(palette);
  qApp->setStyleSheet(QString(R"(
    QMainWindow::separator { background: %1; width: 1px; height: 1px; }
    QToolBar { background: %2; border: none; border-bottom: 1px solid %1; padding: 5px 8px; spacing: 3px; }
    QToolBar::separator { background: %1; width: 1px; margin: 5px 7px; }
    QToolBar QToolButton { border: none; border-radius: 5px; padding: 5px 10px; }
    QToolBar QToolButton:hover, QToolBar QToolButton:focus { background: %1; }
    QToolBar QToolButton:checked { background: %5; color: white; }
    QToolBar QToolButton::menu-indicator { image: none; }
    QStatusBar { border-top: 1px solid %1; }
    QStatusBar::item { border: none; }
    QListWidget { background: %3; border: 1px solid %1; border-radius: 5px; padding: 3px; outline: none; }
    QListWidget::item { padding: 2px 4px; border-radius: 3px; }
    QListWidget::item:selected { background: %1; color: %6; }
    QCheckBox::indicator, QRadioButton::indicator { width: 12px; height: 12px; border: 1px solid %4; border-radius: 3px; }
    QRadioButton::indicator { border-radius: 7px; }
    QCheckBox::indicator:checked, QRadioButton::indicator:checked { background: %5; border-color: %5; }
    QAbstractSpinBox { background: %3; border: 1px solid %1; border-radius: 4px; padding: 2px 4px; }
    QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { width: 0; border: none; }
    QAbstractSpinBox:focus { border-color: %5; }
    QRadioButton::indicator:disabled { background: none; border-color: %1; }
    QSlider::groove:horizontal { height: 4px; background: %1; border-radius: 2px; }
    QSlider::handle:horizontal { width: 14px; margin: -5px 0; background: %5; border-radius: 7px; }
    QToolButton[flat="true"] { border: 1px solid %1; border-radius: 4px; padding: 1px 6px; }
    QToolButton[flat="true"]:hover, QToolButton[flat="true"]:focus { background: %1; }
    QToolButton[flat="true"]:checked { background: %5; border-color: %5; color: white; }
    QToolButton[flat="true"]::menu-indicator { image: none; }
    QTabBar::tab { padding: 4px 6px; color: %4; border: none; border-bottom: 2px solid %1; }
    QTabBar::tab:selected { color: %6; border-bottom-color: %5; }
    QTabBar::tab:disabled { color: %1; }
    QTreeWidget { background: %3; border: 1px solid %1; border-radius: 5px; outline: none; }
    QTreeWidget::item { padding: 1px 2px; }
    QTreeWidget::item:selected, QTreeWidget::item:hover { background: %1; color: %6; }
    QHeaderView::section { background: %3; color: %4; border: none; padding: 2px 5px; }
    QSlider::handle:horizontal:disabled { background: %1; }
    QLabel#readout, QLabel#viewName { background: %2; border: 1px solid %1; border-radius: 4px; padding: 4px 6px; }
    QLabel[holds="yes"] { color: %8; font-weight: bold; }
    QLabel[holds="no"] { color: %7; font-weight: bold; }
    QLabel#rate { font-size: 22px; font-weight: bold; }
    QLabel#faint { color: %4; }
    QLabel#heading { color: %4; font-weight: bold; padding-top: 8px; }
    QLabel#title { background: %3; font-weight: bold; }
    QLabel#banner { background: %3; padding: 11px 12px; font-size: 14px; }
    QLabel#banner[problem="true"], QLabel#problem { color: %7; }
  )")
                          .arg(theme.line.name(), theme.panel.name(), theme.well.name(), theme.faintText.name(),
                               theme.accent.darker(120).name(), theme.text.name(), theme.prediction.name(),
                               theme.accent.name()));
}

QString presentingStyle(double scale) {
  QString style = R"(
    QLabel { font-size: %1px; }
    QLabel#title { font-size: %2px; padding: %3px %4px 0; }
    QLabel#banner { font-size: %5px; padding: 2px %4px %3px; }
    QLabel#following { font-size: %6px; min-height: %8px; }
    QLabel#gap { font-size: %5px; }
    QToolButton[flat="true"] { font-size: %1px; padding: %7px %3px; }
  )";
  for (const int pixels : {17, 32, 12, 20, 21, 28, 5, 72}) style = style.arg(qRound(pixels * scale));
  return style;
}

QLabel* plainLabel(const QString& text) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  return label;
}

QLabel* faintLabel(const QString& text) {
  QLabel* label = plainLabel(text);
  label->setObjectName("faint");
  return label;
}

QLabel* headingLabel(const QString& text) {
  QLabel* label = plainLabel(text);
  label->setObjectName("heading");
  label->setIndent(0);
  return label;
}

void markLabel(QLabel& label, std::optional<bool> holds) {
  const QString mark = !holds ? "" : *holds ? "yes" : "no";
  if (label.property("holds") == mark) return;
  label.setProperty("holds", mark);
  label.style()->polish(&label);
}

QString menuText(QString text) {
  return text.replace('&', "&&");
}

}  // namespace fourtran
