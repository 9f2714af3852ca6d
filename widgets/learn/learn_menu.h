#pragma once

#include <QMenu>

#include "widgets/document_state.h"
#include "widgets/intents.h"

namespace fourtran {

/// Every action of the Teach and Evaluate panels, whose buttons stand for these.
class LearnMenu : public QMenu {
 public:
  LearnMenu(Intents& intents, QWidget* parent);
  void display(const Picture& picture, const DocumentState& document);

  QAction* teach = nullptr;
  QAction* grasp = nullptr;
  /// Deeper, shallower, and the two twists.
  QList<QAction*> nudges;
  QAction* goal = nullptr;
  QAction* lower = nullptr;
  QAction* add = nullptr;
  QAction* correct = nullptr;
  QAction* saveDemonstrations = nullptr;
  QAction* openDemonstrations = nullptr;
  QAction* vary = nullptr;
  QAction* train = nullptr;
  QAction* carryOn = nullptr;
  QAction* cancelTraining = nullptr;
  QAction* shuffle = nullptr;
  QAction* saveCheckpoint = nullptr;

  QAction* evaluate = nullptr;
  /// The panel holds the plan, and connects this.
  QAction* run = nullptr;
  QAction* cancelEvaluation = nullptr;

 private:
  QAction* addCommand(const QString& text, const QString& label, const char* keys, const QString& tip,
                      const std::function<void(bool)>& triggered);
  void addDraftActions(Intents& intents);
  void addTrainingActions(Intents& intents);
};

}  // namespace fourtran
