#include "widgets/dialogs.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace fourtran {

void showFailure(QWidget* parent, const QString& what, const QString& cause) {
  auto* box = new QMessageBox(QMessageBox::Warning, what, what + "\n\n" + cause, QMessageBox::Ok, parent);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
}

bool askWhetherMillimetres(QWidget* parent, const QString& cause) {
  QMessageBox box(QMessageBox::Question, "Which unit?", cause, QMessageBox::Cancel, parent);
  box.setTextFormat(Qt::PlainText);
  QPushButton* millimetres = box.addButton("Read it as millimetres", QMessageBox::AcceptRole);
  box.setDefaultButton(millimetres);
  box.exec();
  return box.clickedButton() == millimetres;
}

QString askWhereToSave(QWidget* parent, const QString& suggestion) {
  QFileDialog dialog(parent, "Save scene", {}, "Scenes (*.json)");
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("json");
  dialog.selectFile(suggestion);
  return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front() : QString();
}

UnsavedChoice askAboutUnsaved(QWidget* parent) {
  const auto answer =
      QMessageBox::question(parent, "Unsaved scene", "The scene has changes that are not saved.",
                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
  if (answer == QMessageBox::Save) return UnsavedChoice::Save;
  return answer == QMessageBox::Discard ? UnsavedChoice::Discard : UnsavedChoice::Cancel;
}

}  // namespace fourtran
