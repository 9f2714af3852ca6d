#include "widgets/learn/evaluate_panel.h"

#include <QBoxLayout>

#include "render/symmetry_text.h"
#include "widgets/canvas.h"
#include "widgets/controls.h"
#include "widgets/number_box.h"
#include "widgets/style.h"

namespace fourtran {
namespace {

QSpinBox* countBox(const QString& name, int least, int most, int value, const QString& tip) {
  auto* box = new NumberBox<QSpinBox>;
  box->setObjectName(name);
  box->setAccessibleName(name);
  box->setToolTip(tip);
  box->setRange(least, most);
  box->setValue(value);
  box->setFixedWidth(58);
  return box;
}

QString errorsText(const EvaluateState& state) {
  const Score& score = state.score;
  if (score.episodes == 0) return {};
  QString interval =
      QString::asprintf("95%% interval: %.1f to %.1f%%", 100 * score.interval[0], 100 * score.interval[1]);
  if (state.planar)
    interval += QString::asprintf("\nWithin 5 mm and 7.5°: %.3g%%", 100.0 * score.closeSuccesses / score.trials);
  if (!state.judgesContact) interval += "\nContacts are not judged: every demonstration fails one.";
  if (std::isnan(score.placeError.metres)) return interval;
  return QString("%1\nMedian final pose error: %2\nMedian pick error: %3")
      .arg(interval, gapText(score.placeError), gapText(score.pickError));
}

QString subjectText(const EvaluateState& state) {
  if (state.subject.empty()) {
    return QString::fromStdString(state.obstacle.empty() ? "Failures will be shown here." : state.obstacle);
  }
  const int failed = state.score.failedEpisodes;
  QStringList parts{QString::fromStdString(state.subject)};
  if (state.stale) parts << "out of date";
  if (!state.obstacle.empty()) parts << QString::fromStdString(state.obstacle);
  if (!state.note.empty()) parts << QString::fromStdString(state.note);
  parts << (failed == 0                        ? "no failures"
            : failed > countOf(state.failures) ? QString("the first %1 failures").arg(state.failures.size())
                                               : "click a failure");
  return parts.join("  ·  ");
}

}  // namespace

EvaluatePanel::EvaluatePanel(Intents& intents, const LearnMenu& menu)
    : episodes_(countBox("Episodes", 1, 10'000, EvaluationPlan().episodes, "How many to run")),
      seed_(countBox("First seed", 0, 999'999, 0, "The episodes are this seed's, the next one's, and so on")),
      attitude_(choiceBox("Attitude", {"Upright", "Tumbled"}, "On the table, or afloat in any orientation")),
      rate_(plainLabel()),
      interval_(new Canvas([this](QPainter& painter, const QRectF& area) { paintInterval(painter, area); })),
      errors_(plainLabel()),
      subject_(noteLabel()),
      progress_(thinProgressBar()),
      gallery_(new QListWidget) {
  connect(menu.run, &QAction::triggered, this, [this, &intents] {
    for (QSpinBox* box : {episodes_, seed_}) box->interpretText();
    Q_EMIT intents.evaluate({episodes_->value(), static_cast<std::uint64_t>(seed_->value()),
                             static_cast<Attitude>(attitude_->currentIndex())});
  });
  rate_->setObjectName("rate");
  subject_->setMinimumWidth(1);
  errors_->setObjectName("errors");
  errors_->setAlignment(Qt::AlignTop);
  errors_->setWordWrap(true);
  interval_->setFixedHeight(14);
  gallery_->setObjectName("failures");
  gallery_->setAccessibleName("Failures");
  gallery_->setViewMode(QListView::IconMode);
  gallery_->setMovement(QListView::Static);
  gallery_->setResizeMode(QListView::Adjust);
  gallery_->setIconSize({kThumbnailSide, kThumbnailSide});
  gallery_->setGridSize({kThumbnailSide + 30, kThumbnailSide + 64});
  gallery_->setWordWrap(true);
  gallery_->setFocusPolicy(Qt::TabFocus);
  gallery_->setMinimumHeight(kThumbnailSide + 76);
  gallery_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
  for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
    connect(gallery_, chosen, this, [this, &intents] { Q_EMIT intents.openFailure(gallery_->currentRow()); });
  }

  auto* right = new QVBoxLayout;
  right->addWidget(subject_);
  right->addWidget(gallery_, 1);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(12, 8, 12, 8);
  row->setSpacing(14);
  row->addWidget(makeSummary(menu));
  row->addLayout(right, 1);
  right->setSpacing(4);
}

QWidget* EvaluatePanel::makeSummary(const LearnMenu& menu) const {
  auto* plan = new QHBoxLayout;
  for (QWidget* part : std::initializer_list<QWidget*>{episodes_, faintLabel("episodes from seed"), seed_})
    plan->addWidget(part);
  plan->addStretch();
  QWidget* buttons = buttonRow({menu.run, menu.cancelEvaluation});
  static_cast<QBoxLayout*>(buttons->layout())->insertWidget(0, attitude_, 1);
  auto* summary = new QWidget;
  summary->setFixedWidth(262);
  auto* column = new QVBoxLayout(summary);
  column->setContentsMargins({});
  column->setSpacing(5);
  column->addLayout(plan);
  for (QWidget* part : std::initializer_list<QWidget*>{buttons, progress_, rate_, interval_}) column->addWidget(part);
  column->addWidget(errors_, 1);
  return summary;
}

void EvaluatePanel::paintInterval(QPainter& painter, const QRectF& area) const {
  if (state_.score.episodes == 0) return;
  const auto placeOf = [&](double rate) {
    return QPointF(std::lerp(area.left() + 5, area.right() - 5, rate), area.center().y());
  };
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(theme_.line, 4, Qt::SolidLine, Qt::RoundCap));
  painter.drawLine(placeOf(0), placeOf(1));
  painter.setPen(QPen(state_.stale ? theme_.faintText : theme_.accent, 6, Qt::SolidLine, Qt::RoundCap));
  painter.drawLine(placeOf(state_.score.interval[0]), placeOf(state_.score.interval[1]));
  painter.setPen(QPen(theme_.text, 2));
  painter.drawLine(placeOf(state_.score.rate()) - QPointF(0, 6), placeOf(state_.score.rate()) + QPointF(0, 6));
}

void EvaluatePanel::listFailures(const std::vector<std::shared_ptr<const Failure>>& failures) {
  // While episodes run, the list only grows, and keeps its selection.
  if (std::ranges::mismatch(state_.failures, failures).in1 != state_.failures.end()) gallery_->clear();
  for (const auto& failure : failures | std::views::drop(gallery_->count())) {
    const Rollout& rollout = failure->rollout;
    const QString cause = QString::fromStdString(rollout.verdict().failure);
    const QString step = rollout.verdicts.size() > 1 ? QString(", step %1").arg(rollout.tellingStep() + 1) : "";
    QIcon icon(QPixmap::fromImage(failure->thumbnail));
    icon.addPixmap(QPixmap::fromImage(failure->thumbnail), QIcon::Selected);
    auto* item = new QListWidgetItem(icon, QString("Seed %1%2: ").arg(rollout.id).arg(step) + cause, gallery_);
    // A tool tip is read as markup, and the cause may hold an object's name.
    item->setToolTip("<p>" + item->text().toHtmlEscaped() + "</p>");
  }
}

void EvaluatePanel::display(const Theme& theme, const EvaluateState& state) {
  listFailures(state.failures);
  if (!state.canTumble) attitude_->setCurrentIndex(0);
  attitude_->setEnabled(state.canTumble);
  theme_ = theme;
  state_ = state;
  const Score& score = state.score;
  rate_->setText(score.episodes == 0 ? QString()
                                     : QString::asprintf("%.3g%%: %d of %d%s", 100 * score.rate(), score.successes,
                                                         score.trials, score.trials > score.episodes ? " pieces" : ""));
  errors_->setText(errorsText(state));
  for (QWidget* part : {rate_, errors_}) part->setEnabled(!state.stale);
  subject_->setText(subjectText(state));
  // A second line would push the gallery out of the panel.
  subject_->setWordWrap(state.failures.empty());
  progress_->setVisible(state.running);
  progress_->setRange(0, state.planned);
  progress_->setValue(score.episodes);
  interval_->update();
}

}  // namespace fourtran
