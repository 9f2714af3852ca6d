#include "widgets/lab/hand_page.h"

#include <QGridLayout>
#include <QPainter>
#include <QTextDocument>
#include "render/paint.h"
#include "render/symmetry_text.h"
#include "widgets/canvas.h"
#include "widgets/controls.h"
#include "widgets/style.h"

namespace fourtran {

HandPage::HandPage()
    : note_(noteLabel()), canvas_(new Canvas(std::bind_front(&HandPage::paintMaps, this))), maps_(this, [this] {
        const bool any = maps() != nullptr && !maps()->empty();
        canvas_->setToolTip(
            any ? Qt::convertFromPlainText((maps()->front()->caption() + maps()->back()->caption()).join('\n'),
                                           Qt::WhiteSpaceNormal)
                : "");
        canvas_->update();
      }) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->setHorizontalSpacing(10);
  grid->setVerticalSpacing(3);
  for (const Phase phase : kPhases) {
    const int row = static_cast<int>(phase);
    const auto& [law, gap, field] = lines_.at(row) = {plainLabel(), plainLabel(), plainLabel()};
    law->setObjectName(QString(nameOf(phase)) + " law");
    gap->setObjectName(QString(nameOf(phase)) + " gap");
    law->setMinimumWidth(1);
    law->setToolTip(phase == Phase::Pick
                        ? "T is the reference's pick. Only the rotations are written out."
                        : "a is the reference's motion of the object. Only the rotations are written out.");
    gap->setToolTip("From the policy's action to the one that symmetry predicts");
    field->setToolTip("The norm of the two fields' difference around the modes, relative to the reference's");
    gap->setMinimumWidth(150);
    field->setMinimumWidth(105);
    grid->addWidget(faintLabel(phase == Phase::Pick ? "Pick" : "Motion"), row, 0);
    grid->addWidget(law, row, 1);
    grid->addWidget(gap, row, 2);
    grid->addWidget(field, row, 3);
  }
  note_->setAlignment(Qt::AlignTop);
  note_->setFixedHeight(2 * note_->fontMetrics().lineSpacing());
  grid->addWidget(note_, 2, 0, 1, 4);
  grid->addWidget(canvas_, 3, 0, 1, 4);
  grid->setColumnStretch(1, 1);
  grid->setRowStretch(3, 1);
  canvas_->setMinimumHeight(176);
}

void HandPage::showLaws(const HandTrial& trial) {
  const Outcome& outcome = trial.outcome;
  const Decision& pinned = trial.reference->decision();
  const Tolerances& tolerances = trial.reference->tolerances();
  const Rotation g1 = outcome.g1.linear();
  const Rotation g2 = outcome.g2.linear();
  const Rotation pick = pinned.pick.gripper().linear();
  const Rotation motion = pinned.motion().linear();
  const auto write = [](QLabel& label, const QString& law, const Rotation& result) {
    const QString whole = law + " = " + turnText(result);
    label.setText(label.fontMetrics().horizontalAdvance(whole) <= label.width() ? whole : law);
  };
  write(*lines_[0].law, QString("g1 T = %1 · %2").arg(turnText(g1), turnText(pick)), g1 * pick);
  write(*lines_[1].law,
        QString("g2 a g1⁻¹ = %1 · %2 · %3").arg(turnText(g2), turnText(motion), turnText(g1.transpose())),
        g2 * motion * g1.transpose());
  if (!outcome.motion) lines_[1].law->setText("The reference has no place");
  for (const auto& [phase, gap] : {std::pair{0, std::optional(outcome.pick)}, {1, outcome.motion}}) {
    if (!gap) continue;
    const auto judged = [&](bool holds) { return outcome.counts() ? std::optional(holds) : std::nullopt; };
    lines_.at(phase).gap->setText("off by " + gapText(gap->raw));
    markLabel(*lines_.at(phase).gap, judged(actionHolds(*gap, tolerances)));
    const std::optional<FieldDifference>& field = outcome.fields.at(phase);
    if (!field) continue;
    lines_.at(phase).field->setText("field " + errorText(field->aroundModes));
    markLabel(*lines_.at(phase).field, judged(fieldHolds(field->aroundModes, outcome, tolerances)));
  }
  note_->setText((outcome.jumped() ? "It has jumped to within " + gapText(outcome.gap()) + " of an equal mode. " : "") +
                 footingText(outcome, tolerances));
}

void HandPage::display(const Picture& picture, const LabState& state) {
  picture_ = picture;
  const std::shared_ptr<const HandTrial>& trial = picture.lab.trial;
  for (const auto& [law, gap, field] : lines_) {
    for (QLabel* label : {law, gap, field}) label->clear();
  }
  note_->setText(state.problem.empty() ? "Running the policy on the reference…"
                                       : QString::fromStdString(state.problem));
  if (trial) showLaws(*trial);
  if (trial && isVisible()) {
    maps_.want({trial, picture.phase, picture.lens.rotations, picture.selectedVoxel},
               [trial, phase = picture.phase, lens = Lens{.rotations = picture.lens.rotations},
                point = picture.selectedVoxel](const std::stop_token&) { return trial->maps(phase, lens, point); });
  } else {
    maps_.clear();
  }
  canvas_->update();
}

void HandPage::paintMaps(QPainter& painter, const QRectF& area) const {
  if (maps() == nullptr || maps()->empty()) return;
  constexpr std::array kTitles{"f(g·x)", "g·f(x)", "Difference"};
  const double pitch = area.width() / 3;
  const double width = std::min(pitch - 16, 2 * (area.height() - 60));
  PlotStyle style{.theme = picture_.theme,
                  .hues = picture_.lens.hues,
                  .stale = picture_.stale,
                  .peak = sharedPeak(*maps()),
                  .captioned = false};
  for (int plot = 0; plot < 3; ++plot) {
    painter.setTransform(QTransform::fromTranslate(plot * pitch + (pitch - width) / 2, 2));
    style.theme.prediction = plot == 1 ? picture_.theme.symmetric : picture_.theme.prediction;
    maps()->at(plot)->paint(painter, width, style);
    paintText(painter, QRectF(0, 4, 0, 16), Qt::AlignLeft, kTitles.at(plot), picture_.theme.text, 12);
  }
}

}  // namespace fourtran
