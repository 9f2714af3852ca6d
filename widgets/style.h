#pragma once

#include <QLabel>

#include "render/theme.h"

namespace fourtran {

/// Gives the whole application the theme's colours.
void applyTheme(const Theme& theme);

/// Large type for the window's centre, times `scale`.
QString presentingStyle(double scale);

/// Labels never read their text as markup, since it may hold a user's file or object name.
QLabel* plainLabel(const QString& text = {});
QLabel* faintLabel(const QString& text = {});
QLabel* headingLabel(const QString& text);

/// Colours a label as a pass or a failure, or as neither.
void markLabel(QLabel& label, std::optional<bool> holds);

/// For a menu, in which "&" would otherwise mark a shortcut.
QString menuText(QString text);

}  // namespace fourtran
