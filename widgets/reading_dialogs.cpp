#include "widgets/reading_dialogs.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QRegularExpressionValidator>

#include "model/io/text.h"
#include "widgets/style.h"

namespace fourtran {
namespace {

QPushButton* addButtons(QDialog& dialog) {
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  dialog.layout()->addWidget(buttons);
  return buttons->button(QDialogButtonBox::Ok);
}

constexpr const char* kNumberPattern = R"(-?\d*[.,]?\d+(e-?\d+)?)";
constexpr const char* kAsInFile = "as the file says, or the default";

}  // namespace

std::optional<std::string> askQuestion(QWidget* parent, const Ambiguity& ambiguity) {
  constexpr int kMostChoices = 20;
  const Question& question = ambiguity.question();
  QDialog dialog(parent);
  dialog.setWindowTitle("How should this be read?");
  dialog.setMinimumWidth(520);
  auto* column = new QVBoxLayout(&dialog);
  column->setContentsMargins(20, 12, 20, 16);
  column->setSpacing(10);
  column->addWidget(headingLabel(QString::fromStdString(ambiguity.path().filename().string())));
  QString cause = QString::fromStdString(question.cause) + '.';
  cause[0] = cause[0].toUpper();
  QLabel* text = plainLabel(cause);
  text->setWordWrap(true);
  column->addWidget(text);
  QButtonGroup choices;
  for (int index = 0; index < std::min(countOf(question.choices), kMostChoices); ++index) {
    const auto& [value, meaning] = question.choices[index];
    auto* button = new QRadioButton(menuText(QString::fromStdString(std::format("{}  –  {}", value, meaning))));
    choices.addButton(button, index);
    column->addWidget(button);
  }
  // Nothing is chosen for the user: a wrong answer here looks as good as a right one.
  QPushButton* accept = addButtons(dialog);
  accept->setEnabled(false);
  QObject::connect(&choices, &QButtonGroup::idToggled, accept, [accept] { accept->setEnabled(true); });
  if (dialog.exec() != QDialog::Accepted || choices.checkedId() < 0) return {};
  return question.choices[choices.checkedId()].value;
}

std::optional<Reading> askHowToRead(QWidget* parent, const Reading& reading) {
  QDialog dialog(parent);
  dialog.setWindowTitle("Read the field as");
  dialog.setMinimumWidth(480);
  auto* form = new QFormLayout(&dialog);
  auto* convention = new QComboBox;
  convention->addItems(
      {kAsInFile, "fourtran", "escnn", "e3nn", "e3nn-irreps", "complex", "channels", "channels-clockwise"});
  convention->setCurrentText(QString::fromStdString(reading.convention));
  form->addRow("Convention", convention);
  auto* coefficients = new QComboBox;
  coefficients->addItems({kAsInFile, "first", "last"});
  coefficients->setCurrentText(QString::fromStdString(reading.coefficients));
  form->addRow("Coefficients' axis", coefficients);
  std::vector<QLineEdit*> lines;
  const auto addLine = [&](const char* label, const std::string& text, const QString& pattern) {
    auto* line = lines.emplace_back(new QLineEdit(QString::fromStdString(text)));
    line->setPlaceholderText(kAsInFile);
    line->setValidator(new QRegularExpressionValidator(QRegularExpression("(" + pattern + ")?"), line));
    form->addRow(label, line);
    return line;
  };
  const auto textOf = [](const std::optional<double>& value) { return value ? std::format("{}", *value) : ""; };
  const QLineEdit* key = addLine("Array's key", reading.key, ".*");
  const QLineEdit* axes = addLine("Axes, such as -z,-y,x", reading.axes, "-?[xyz],-?[xyz](,-?[xyz])?");
  const Point at = reading.origin.value_or(Point::Zero());
  const QLineEdit* origin =
      addLine("First voxel's centre, x y z (m)", reading.origin ? std::format("{} {} {}", at.x(), at.y(), at.z()) : "",
              QString("%1 +%1 +%1").arg(kNumberPattern));
  const QLineEdit* voxelSize = addLine("Voxel size (m)", textOf(reading.voxelSize), kNumberPattern);
  const QLineEdit* scale = addLine("Score scale", textOf(reading.scoreScale), kNumberPattern);
  QPushButton* accept = addButtons(dialog);
  for (const QLineEdit* line : lines) {
    QObject::connect(line, &QLineEdit::textChanged, accept,
                     [&] { accept->setEnabled(std::ranges::all_of(lines, &QLineEdit::hasAcceptableInput)); });
  }
  if (dialog.exec() != QDialog::Accepted) return {};

  Reading chosen{.key = key->text().toStdString(),
                 .convention = convention->currentIndex() == 0 ? "" : convention->currentText().toStdString(),
                 .coefficients = coefficients->currentIndex() == 0 ? "" : coefficients->currentText().toStdString(),
                 .axes = axes->text().toStdString(),
                 .voxelSize = parseNumber(voxelSize->text().toStdString()),
                 .scoreScale = parseNumber(scale->text().toStdString()),
                 .planar = reading.planar};
  if (const QStringList words = origin->text().split(' ', Qt::SkipEmptyParts); words.size() == 3) {
    chosen.origin =
        Point::NullaryExpr([&](Eigen::Index axis) { return parseNumber(words[axis].toStdString()).value_or(0); });
  }
  return chosen;
}

}  // namespace fourtran
