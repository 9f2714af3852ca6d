#pragma once

#include <QMenu>

#include "widgets/document_state.h"
#include "widgets/intents.h"

namespace fourtran {

/// Pictures, movies, a page, numbers and packs. It asks where, and how large.
class ShareMenu : public QMenu {
 public:
  ShareMenu(Intents& intents, QWidget* parent);
  void display(const Picture& picture, const DocumentState& document);

 private:
  void add(Shared what, const QString& text, const QString& tip, const char* keys = "");
  void ask(Shared what);

  Intents& intents_;
  QSize pictureSize_{1920, 1200};
  QSize movieSize_{1280, 720};
};

}  // namespace fourtran
