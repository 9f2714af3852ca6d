#include "widgets/dialogs.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>

#include "render/snapshot.h"

namespace fourtran {

void showFailure(QWidget* parent, const QString& what, const QString& cause) {
  auto* box = new QMessageBox(QMessageBox::Warning, what, what + "\n\n" + cause, QMessageBox::Ok, parent);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
}

bool askWhetherToRun(QWidget* parent, const QString& path) {
  QMessageBox box(
      QMessageBox::Warning, "Run this model?",
      path + "\n\nThis exported model is code, and can do whatever you can. Run it only if you trust its source.",
      QMessageBox::Cancel, parent);
  box.setTextFormat(Qt::PlainText);
  const QPushButton* run = box.addButton("Run it", QMessageBox::AcceptRole);
  box.setDefaultButton(QMessageBox::Cancel);
  box.exec();
  return box.clickedButton() == run;
}

bool askWhetherToAbandon(QWidget* parent, const QString& work) {
  QMessageBox box(QMessageBox::Question, "Work under way", work, QMessageBox::Discard | QMessageBox::Cancel, parent);
  box.button(QMessageBox::Discard)->setText("Stop it and quit");
  box.setDefaultButton(QMessageBox::Cancel);
  return box.exec() == QMessageBox::Discard;
}

QString askForCommand(QWidget* parent, const QString& suggestion) {
  return QInputDialog::getText(parent, "Connect to Python",
                               "A shell command whose script calls fourtran.serve, such as\n\n"
                               "    python my_policy.py\n    ssh gpu-box /home/me/env/bin/python my_policy.py\n\n"
                               "It is reached over its standard input and output, so no port is opened.",
                               QLineEdit::Normal, suggestion)
      .trimmed();
}

QString askWhereToSave(QWidget* parent, const QString& title, const QString& filter, const QString& suggestion) {
  QFileDialog dialog(parent, title, {}, filter);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  const auto follow = [&dialog](const QString& chosen) {
    dialog.setDefaultSuffix(chosen.section("*.", 1, 1).section(')', 0, 0));
  };
  follow(filter);
  QObject::connect(&dialog, &QFileDialog::filterSelected, follow);
  dialog.selectFile(suggestion);
  return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front() : QString();
}

std::optional<QSize> askForSize(QWidget* parent, const QSize& suggestion, int longest) {
  QDialog dialog(parent);
  dialog.setWindowTitle("Size");
  auto* form = new QFormLayout(&dialog);
  const auto side = [&](const char* name, int pixels) {
    auto* box = new QSpinBox;
    box->setRange(Snapshots::kShortestSide, longest);
    box->setValue(pixels);
    box->setSuffix(" pixels");
    box->setObjectName(name);
    form->addRow(name, box);
    return box;
  };
  const QSpinBox* width = side("Width", suggestion.width());
  const QSpinBox* height = side("Height", suggestion.height());
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  form->addRow(buttons);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  return dialog.exec() == QDialog::Accepted ? std::optional(QSize(width->value(), height->value())) : std::nullopt;
}

UnsavedChoice askWhetherToRecover(QWidget* parent, const QString& name, const QString& when) {
  QMessageBox box(QMessageBox::Question, "Unsaved work",
                  QString("FourTran Studio ended with unsaved work on “%1”, from %2.").arg(name, when),
                  QMessageBox::Discard, parent);
  box.setTextFormat(Qt::PlainText);
  QPushButton* restore = box.addButton("Restore", QMessageBox::AcceptRole);
  box.setEscapeButton(box.addButton("Not now", QMessageBox::RejectRole));
  box.setDefaultButton(restore);
  const int answer = box.exec();
  if (box.clickedButton() == restore) return UnsavedChoice::Save;
  return answer == QMessageBox::Discard ? UnsavedChoice::Discard : UnsavedChoice::Cancel;
}

UnsavedChoice askAboutUnsaved(QWidget* parent, const QString& title, const QString& text) {
  const auto answer = QMessageBox::question(
      parent, title, text, QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
  if (answer == QMessageBox::Save) return UnsavedChoice::Save;
  return answer == QMessageBox::Discard ? UnsavedChoice::Discard : UnsavedChoice::Cancel;
}

}  // namespace fourtran
