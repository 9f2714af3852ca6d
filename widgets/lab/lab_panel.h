#pragma once

#include <QProgressBar>
#include <QTabBar>
#include "widgets/lab/check_page.h"
#include "widgets/lab/hand_page.h"
#include "widgets/lab/sweep_page.h"

namespace fourtran {

/// The symmetry lab: what to turn and how, beside a page each for turning by hand, sweeps and the check.
class LabPanel : public QWidget {
 public:
  LabPanel(Intents& intents, const LabMenu& menu);
  void display(const Picture& picture, const LabState& state);

  const HandPage& hand() const { return *hand_; }

 private:
  QWidget* makeControls(const LabMenu& menu);
  void showWork(const LabState& state);

  Picture picture_;
  LabState state_;
  const LabMenu& menu_;
  QComboBox* mover_ = nullptr;
  QComboBox* fault_ = nullptr;
  QWidget* cuts_ = nullptr;
  QTabBar* tabs_;
  QLabel* work_;
  QProgressBar* progress_;
  QWidget* cancel_;
  HandPage* hand_;
  SweepPage* sweep_;
  CheckPage* check_;
};

}  // namespace fourtran
