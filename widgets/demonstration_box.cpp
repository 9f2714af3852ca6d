#include "widgets/demonstration_box.h"

#include "render/paint.h"
#include "render/readouts.h"
#include "render/record_layer.h"
#include "widgets/style.h"

namespace fourtran {
namespace {

QString verdictText(const LabelCheck& check, const QString& phase) {
  const QString start = QString("The best %1 is %2 mm and %3° off%4: ")
                            .arg(phase)
                            .arg(1000 * check.error.metres, 0, 'f', 1)
                            .arg(degrees(check.error.radians), 0, 'f', 1)
                            .arg(check.fingersSwapped ? ", the same but for swapped fingers" : "");
  switch (check.verdict) {
    case LabelCheck::Verdict::Agrees:
      return start + "it agrees.";
    case LabelCheck::Verdict::SearchMissed:
      return start + "the search missed, since the field scores the demonstration higher.";
    case LabelCheck::Verdict::FollowsMissedPick:
      return start + "it follows another pick, which may be the cause.";
    default:
      return start + QString("the %1 field prefers another pose.").arg(phase);
  }
}

QString likelihoodText(const LabelCheck& check, const Choice& choice) {
  if (!check.scored) return "The field has no score where the demonstration is.";
  const QString cell = check.cellProbability ? QString("Its cell has joint p = %1 and rank %L2 of %L3, %4.")
                                                   .arg(numberText(*check.cellProbability))
                                                   .arg(check.cellRank)
                                                   .arg(choice.heat.lattice.cellCount())
                                                   .arg(levelText(*choice.field, Level::Coarse))
                                             : "Its cell's probability was not sent.";
  return cell +
         QString(
             " Conditional on its exact position, its rotation has %1 × the uniform density, and %2 of the mass is "
             "likelier. Its joint density is %3 nat %4 the best's. Both are of the whole %5.")
             .arg(numberText(check.density), percentText(check.likelierMass), numberText(std::abs(check.natsBelowBest)),
                  check.natsBelowBest < 0 ? "above" : "below", levelText(*choice.field, Level::Fine));
}

}  // namespace

DemonstrationBox::DemonstrationBox(Intents& intents)
    : verdict_(noteLabel()),
      numbers_(noteLabel()),
      goTo_(flatButton("Go to demonstration", "Go to its voxel", "Select the voxel of the demonstrated pose")),
      rerun_(flatButton("Place from demonstration", "Place from its pick",
                        "Run place again from the demonstrated pick. Esc goes back.")),
      checks_(this, [this] { fill(); }) {
  verdict_->setObjectName("verdict");
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(4);
  auto* row = new QHBoxLayout;
  row->addWidget(headingLabel("Demonstration"), 1);
  for (QToolButton* button : {goTo_, rerun_}) row->addWidget(button, 0, Qt::AlignBottom);
  column->addLayout(row);
  column->addWidget(verdict_);
  column->addWidget(numbers_);
  connect(goTo_, &QToolButton::clicked, this, [this, &intents] {
    if (const auto gripper = demonstratedGripper(picture_.answer->decision, picture_.phase, record_)) {
      Q_EMIT intents.selectVoxel(picture_.choice()->field->positionOf(*gripper));
    }
  });
  connect(rerun_, &QToolButton::clicked, this, [this, &intents] {
    if (record_.pick) Q_EMIT intents.choose(Phase::Pick, *record_.pick);
    Q_EMIT intents.setPhase(Phase::Place);
  });
}

void DemonstrationBox::display(const Picture& picture) {
  picture_ = picture;
  record_ = picture.answer ? worldRecord(picture.answer->scene) : Record();
  setVisible(record_.pick || record_.place);
  if (!record_.pick && !record_.place) {
    checks_.clear();
    return;
  }
  const Decision& decision = picture.answer->decision;
  setEnabled(!picture.stale);
  goTo_->setEnabled(picture.choice() != nullptr && demonstratedGripper(decision, picture.phase, record_));
  rerun_->setEnabled(record_.pick && decision.place && decision.percept->placesAfterAnyPick());
  checks_.want(picture.answer, [answer = picture.answer, record = record_](const std::stop_token&) {
    return std::array{LabelCheck::of(answer->decision, Phase::Pick, record),
                      LabelCheck::of(answer->decision, Phase::Place, record)};
  });
  fill();
}

void DemonstrationBox::fill() {
  QStringList verdicts;
  QString numbers = QString::fromStdString(checks_.problem());
  for (const Phase phase : {Phase::Pick, Phase::Place}) {
    const std::optional<LabelCheck> check =
        checks_.value() ? checks_.value()->at(static_cast<int>(phase)) : std::nullopt;
    if (!check) continue;
    verdicts << verdictText(*check, phase == Phase::Pick ? "pick" : "place");
    if (phase == picture_.phase && picture_.choice() != nullptr) numbers = likelihoodText(*check, *picture_.choice());
  }
  verdict_->setText(verdicts.join('\n'));
  numbers_->setText(numbers);
}

}  // namespace fourtran
