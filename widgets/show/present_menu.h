#pragma once

#include <QMenu>

#include "widgets/document_state.h"
#include "widgets/intents.h"

namespace fourtran {

/// Presenting, playing, the tour and bookmarks. The presenter's bar shares its actions.
class PresentMenu : public QMenu {
 public:
  PresentMenu(Intents& intents, QWidget* parent);
  void display(const Picture& picture, const DocumentState& document);

  QAction* present = nullptr;
  QAction* leave = nullptr;
  QAction* play = nullptr;
  QAction* next = nullptr;
  QAction* previous = nullptr;
  QAction* reset = nullptr;
  QMenu* tours = nullptr;
  QMenu* bookmarks = nullptr;

 private:
  void askForBookmark();
  void listBookmarks(const QStringList& names);

  Intents& intents_;
  QAction* ownTour_ = nullptr;
  QAction* addBookmark_ = nullptr;
  QMenu* removals_ = nullptr;
  QStringList listed_;
  QList<QAction*> entries_;
};

}  // namespace fourtran
