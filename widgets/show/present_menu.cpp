#include "widgets/show/present_menu.h"

#include <QInputDialog>

#include "model/io/scene_file.h"
#include "widgets/controls.h"
#include "widgets/style.h"

namespace fourtran {

PresentMenu::PresentMenu(Intents& intents, QWidget* parent) : QMenu("P&resent", parent), intents_(intents) {
  setToolTipsVisible(true);
  present = withTip(addAction("&Present", QKeySequence("F5"), &intents, &Intents::setPresenting),
                    "Full screen, with large type and no panels");
  play = withTip(addAction("P&lay", QKeySequence("Space"), &intents, &Intents::setPlaying),
                 "Move the gripper through a whole rollout. It is kinematic");
  // Elsewhere, the space bar presses whatever has the keyboard.
  play->setShortcutContext(Qt::WidgetWithChildrenShortcut);
  for (QAction* toggle : {present, play}) toggle->setCheckable(true);
  tours = addMenu("Guided &tour");
  tours->addAction("With the &gear", QKeySequence("F6"), this, [this] { Q_EMIT intents_.startTour(true); });
  ownTour_ = tours->addAction("With &this scene and policy", QKeySequence("Shift+F6"), this,
                              [this] { Q_EMIT intents_.startTour(false); });
  bookmarks = addMenu("&Bookmarks");
  addBookmark_ = bookmarks->addAction("&Add…", QKeySequence("Ctrl+B"), this, &PresentMenu::askForBookmark);
  removals_ = bookmarks->addMenu("&Remove");
  bookmarks->addSeparator();
  addSeparator();
  // A presenter's remote sends the page keys.
  previous = addAction("Ba&ck", this, [this] { Q_EMIT intents_.advance(-1); });
  previous->setShortcuts({QKeySequence("PgUp"), QKeySequence("Left")});
  next = addAction("&Next", this, [this] { Q_EMIT intents_.advance(1); });
  next->setShortcuts({QKeySequence("PgDown"), QKeySequence("Right")});
  withTip(previous, "The chapter or bookmark before");
  withTip(next, "The next chapter or bookmark");
  reset = withTip(addAction("&Reset", QKeySequence("Home"), &intents, &Intents::resetPresentation),
                  "Back to how the presentation began");
  leave = withTip(addAction("L&eave", QKeySequence("Esc"), this, [this] { Q_EMIT intents_.setPresenting(false); }),
                  "Back to the window");
}

void PresentMenu::askForBookmark() {
  const QString name = QInputDialog::getText(
      parentWidget(), "Add a bookmark", "It keeps the scene, the policy and the view. Its title is:", QLineEdit::Normal,
      QString("Bookmark %1").arg(listed_.size() + 1));
  if (!name.trimmed().isEmpty()) Q_EMIT intents_.addBookmark(name.trimmed());
}

void PresentMenu::listBookmarks(const QStringList& names) {
  if (std::exchange(listed_, names) == names) return;
  // Later, since one of these actions may be the one that is running.
  for (QAction* entry : std::exchange(entries_, {})) {
    entry->setVisible(false);
    entry->deleteLater();
  }
  for (int index = 0; index < names.size(); ++index) {
    const QString text = menuText(names[index].simplified().left(80));
    entries_ << bookmarks->addAction(text, QKeySequence(index < 9 ? QString("Ctrl+%1").arg(index + 1) : ""), this,
                                     [this, index] { Q_EMIT intents_.goToBookmark(index); })
             << removals_->addAction(text, this, [this, index] { Q_EMIT intents_.removeBookmark(index); });
  }
}

void PresentMenu::display(const Picture& picture, const DocumentState& document) {
  const ShowState& show = document.show;
  present->setChecked(show.presenting);
  play->setChecked(show.playing);
  play->setEnabled(show.playing || picture.answer);
  ownTour_->setEnabled(picture.answer != nullptr);
  for (QAction* action : {reset, leave}) action->setEnabled(show.presenting);
  previous->setEnabled(show.presenting && show.place > 0);
  next->setEnabled(show.presenting && show.place.value_or(-1) + 1 < show.places);
  listBookmarks(show.bookmarks);
  addBookmark_->setEnabled(show.bookmarks.size() < kMostBookmarks);
  removals_->setEnabled(!show.bookmarks.isEmpty());
}

}  // namespace fourtran
