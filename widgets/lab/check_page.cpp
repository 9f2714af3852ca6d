#include "widgets/lab/check_page.h"

#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>
#include "render/plots/error_bars.h"
#include "render/symmetry_text.h"
#include "widgets/canvas.h"
#include "widgets/controls.h"
#include "widgets/style.h"

namespace fourtran {
namespace {

QString findingsText(const Check& check) {
  QStringList paragraphs{QString::fromStdString(check.summary())};
  for (const std::string& note : check.notes) paragraphs << QString::fromStdString(note);
  paragraphs.removeDuplicates();
  QStringList lines;
  for (const Criterion& criterion : check.criteria) {
    lines << criterionLine(criterion).replace("limit ", "limit\u00a0").replace(" mm", "\u00a0mm");
  }
  return (paragraphs << lines.join('\n')).join("\n\n");
}

}  // namespace

CheckPage::CheckPage(Intents& intents, const LabMenu& menu)
    : verdict_(plainLabel()),
      text_(new QPlainTextEdit),
      series_(choiceBox("Check series",
                        {"Lattice rotations", "Arbitrary pairs", "Shifts", "In the scene", "Through cameras"},
                        "Which trials are drawn. The last two are not judged.")),
      view_(new SeriesView(intents, "check", {series_})),
      breakdown_(choiceBox("Check breakdown", {}, "Where the error lies")),
      canvas_(new Canvas([this](QPainter& painter, const QRectF& area) {
        if (breakdown_->currentIndex() >= 0)
          bars_.at(breakdown_->currentIndex())
              ->paint(painter, area.width(),
                      {.theme = picture_.theme,
                       .captioned = bars_.at(breakdown_->currentIndex())->heightFor(area.width()) < area.height()});
      })) {
  verdict_->setObjectName("symmetry verdict");
  text_->setObjectName("findings");
  text_->setReadOnly(true);
  text_->setFrameShape(QFrame::NoFrame);
  text_->setFocusPolicy(Qt::TabFocus);
  text_->setPlaceholderText(
      "A check runs the policy on about 60 moved copies of the reference. It gives a verdict, the first stage that "
      "breaks, and the likely cause.");
  series_->setMinimumContentsLength(13);
  canvas_->setMinimumWidth(210);
  QToolButton* worst =
      flatButton("Worst case", "Worst case", "Put the scene in the pose that is furthest past its tolerance");
  worst_ = worst;

  auto* buttons = new QHBoxLayout;
  for (QWidget* button : std::initializer_list<QWidget*>{actionButton(menu.check), actionButton(menu.thorough),
                                                         actionButton(menu.report)})
    buttons->addWidget(button);
  buttons->addStretch();
  auto* left = new QVBoxLayout;
  left->addLayout(buttons);
  auto* heading = new QHBoxLayout;
  heading->addWidget(verdict_, 1);
  heading->addWidget(worst);
  verdict_->setWordWrap(true);
  verdict_->setMinimumWidth(1);
  left->addLayout(heading);
  left->addWidget(text_, 1);
  auto* right = new QVBoxLayout;
  right->addWidget(breakdown_);
  right->addWidget(canvas_, 1);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->setSpacing(8);
  row->addLayout(left, 4);
  row->addWidget(view_, 4);
  row->addLayout(right, 3);

  connect(series_, &QComboBox::currentIndexChanged, this, &CheckPage::showSeries);
  connect(breakdown_, &QComboBox::currentIndexChanged, canvas_, qOverload<>(&QWidget::update));
  connect(worst, &QToolButton::clicked, this, [this, &intents] {
    const std::shared_ptr<const Check> check = check_;
    const auto [series, trial] = check->worst();
    Q_EMIT intents.poseAs(*series, static_cast<int>(trial - series->trials.data()));
  });
  take(nullptr);
}

void CheckPage::take(const std::shared_ptr<const Check>& check) {
  check_ = check;
  breakdown_->clear();
  bars_ = check ? ErrorBars::of(*check) : PlotRow();
  for (const auto& plot : bars_) breakdown_->addItem(plot->caption().front());
  breakdown_->setVisible(!bars_.empty());
  verdict_->setText(check ? verdictText(*check) : "Not checked yet");
  markLabel(*verdict_,
            check && check->verdict != SymmetryVerdict::Inconclusive ? std::optional(check->passed()) : std::nullopt);
  text_->setPlainText(check ? findingsText(*check) : QString());
  const Series* worst = check ? check->worst().first : nullptr;
  worst_->setEnabled(worst != nullptr);
  if (worst == nullptr) return;
  const auto all = check->series();
  series_->setCurrentIndex(static_cast<int>(std::ranges::find(all, worst) - all.begin()));
}

void CheckPage::showSeries() {
  view_->display(picture_,
                 check_ ? std::shared_ptr<const Series>(check_, check_->series().at(series_->currentIndex())) : nullptr,
                 check_ ? "These trials were not run." : "");
}

void CheckPage::display(const Picture& picture, const LabState& state) {
  picture_ = picture;
  if (state.check != check_) take(state.check);
  showSeries();
  canvas_->update();
}

}  // namespace fourtran
