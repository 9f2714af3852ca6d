#pragma once

#include <QActionGroup>
#include <QMenu>
#include "widgets/intents.h"
#include "widgets/lab_state.h"

namespace fourtran {

/// The symmetry lab's actions, which its panel shares.
class LabMenu : public QMenu {
 public:
  LabMenu(Intents& intents, QWidget* parent);
  void display(const Picture& picture, const LabState& state);

  QAction* open;
  QAction* pin;
  QAction* back;
  QAction* random;
  QAction* spin;
  QAction* snap;
  QAction* check;
  QAction* thorough;
  QAction* report;
  /// By Mover, by Fault, and by Cutting without its first.
  QActionGroup* movers;
  QActionGroup* faults;
  QActionGroup* cuts;

 private:
  QAction* addToggle(const QString& text, const char* keys, const QString& tip, void (Intents::*intent)(bool));
  void askForReport();

  Intents& intents_;
};

}  // namespace fourtran
