#include "widgets/show/present_bar.h"

#include "widgets/controls.h"
#include "widgets/style.h"

namespace fourtran {

PresentBar::PresentBar(const PresentMenu& menu) : place_(plainLabel()), policy_(faintLabel()) {
  setObjectName("presentBar");
  auto* row = new QHBoxLayout(this);
  row->addWidget(actionButton(menu.previous));
  row->addWidget(place_);
  for (QAction* action : {menu.next, menu.play, menu.reset}) row->addWidget(actionButton(action));
  row->addWidget(flatButton("Tour", "Tour ▾", "The paper's story, on live inference", menu.tours));
  row->addWidget(flatButton("Bookmarks", "Bookmarks ▾", "Scenes and views to jump to", menu.bookmarks));
  row->addWidget(policy_, 1);
  row->addWidget(actionButton(menu.leave));
  place_->setAlignment(Qt::AlignCenter);
  policy_->setAlignment(Qt::AlignCenter);
  policy_->setMinimumWidth(1);
}

void PresentBar::display(const Picture& picture, const ShowState& show) {
  // It keeps its room, so that no button moves from under the mouse.
  place_->setFixedWidth(place_->fontMetrics().horizontalAdvance("50 of 50"));
  place_->setText(show.place ? QString("%1 of %2").arg(*show.place + 1).arg(show.places) : QString());
  const QString name = QString::fromStdString(picture.policyName);
  policy_->setText(
      !show.note.isEmpty() ? show.note
      : picture.saved || !picture.answer
          ? "Policy: " + name
          : QString("%1: %2 ms").arg(name, QString::number(picture.answer->decision.milliseconds, 'f', 0)));
}

}  // namespace fourtran
