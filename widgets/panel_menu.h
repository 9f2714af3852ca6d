#pragma once

#include <QMainWindow>
#include <QMenu>

namespace fourtran {

/// Lists the buttons and tabs of whichever panels are open, so that each is in a menu however the panels change.
class PanelMenu : public QMenu {
 public:
  explicit PanelMenu(QMainWindow& window);

 private:
  void list(const QWidget& panel, const QString& title);
};

}  // namespace fourtran
