#include "widgets/busy_indicator.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QToolButton>

#include "widgets/style.h"

namespace fourtran {

BusyIndicator::BusyIndicator() : text_(faintLabel()) {
  auto* progress = new QProgressBar;
  progress->setRange(0, 0);
  progress->setFixedSize(120, 10);
  auto* cancel = new QToolButton;
  cancel->setText("Cancel");
  cancel->setAutoRaise(true);
  connect(cancel, &QToolButton::clicked, this, [this] { std::exchange(cancel_, [] {})(); });
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  for (QWidget* part : std::initializer_list<QWidget*>{text_, progress, cancel}) row->addWidget(part);
}

void BusyIndicator::display(const QString& text, std::function<void()> cancel) {
  cancel_ = std::move(cancel);
  text_->setText(text);
  setVisible(!text.isEmpty());
}

}  // namespace fourtran
