#include "widgets/dialogs.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>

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
  dialog.setDefaultSuffix(filter.section("*.", -1).chopped(1));
  dialog.selectFile(suggestion);
  return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front() : QString();
}

UnsavedChoice askAboutUnsaved(QWidget* parent, const QString& title, const QString& text) {
  const auto answer = QMessageBox::question(
      parent, title, text, QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
  if (answer == QMessageBox::Save) return UnsavedChoice::Save;
  return answer == QMessageBox::Discard ? UnsavedChoice::Discard : UnsavedChoice::Cancel;
}

}  // namespace fourtran
