#pragma once

#include <QLabel>
#include <QListWidget>
#include <QProgressBar>

#include "widgets/learn/learn_menu.h"

namespace fourtran {

/// Left to right: the demonstration that is being shown, those that have been, and training on them.
class TeachPanel : public QWidget {
 public:
  TeachPanel(Intents& intents, const LearnMenu& menu);
  void display(const Theme& theme, const DocumentState& document);

 private:
  QLayout* makeDraftColumn(const LearnMenu& menu) const;
  QLayout* makeListColumn(Intents& intents, const LearnMenu& menu);
  QLayout* makeTrainingColumn(const LearnMenu& menu) const;

  Theme theme_;
  QStringList listed_;
  int current_ = -1;
  TrainState training_;
  QLabel* flaw_;
  QListWidget* list_;
  QWidget* remove_ = nullptr;
  QProgressBar* progress_;
  QLabel* note_;
  QWidget* curve_;
};

}  // namespace fourtran
