#pragma once

#include <QSize>
#include <QString>
#include <cstdint>
#include <optional>

class QWidget;

namespace fourtran {

/// Shows `cause` as plain text, and returns at once.
void showFailure(QWidget* parent, const QString& what, const QString& cause);

/// These wait for the answer.
bool askWhetherToRun(QWidget* parent, const QString& path);
bool askWhetherToAbandon(QWidget* parent, const QString& work);

/// Empty if the user cancels.
QString askForCommand(QWidget* parent, const QString& suggestion);
/// Empty if the user cancels.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& filter, const QString& suggestion);
std::optional<QSize> askForSize(QWidget* parent, const QSize& suggestion, int longest);

enum class UnsavedChoice : std::uint8_t { Save, Discard, Cancel };
UnsavedChoice askAboutUnsaved(QWidget* parent, const QString& title, const QString& text);
/// Save stands for restoring it.
UnsavedChoice askWhetherToRecover(QWidget* parent, const QString& name, const QString& when);

}  // namespace fourtran
