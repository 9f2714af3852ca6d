#pragma once

#include "model/inspect/label_check.h"
#include "widgets/controls.h"
#include "widgets/derived.h"
#include "widgets/intents.h"

namespace fourtran {

/// How the answer compares with the demonstration. It hides where there is none.
class DemonstrationBox : public QWidget {
 public:
  explicit DemonstrationBox(Intents& intents);
  void display(const Picture& picture);
  bool isCurrent() const { return checks_.isCurrent(); }

 private:
  void fill();

  Picture picture_;
  Record record_;
  QLabel* verdict_;
  QLabel* numbers_;
  QToolButton* goTo_;
  QToolButton* rerun_;
  /// By phase.
  Derived<std::shared_ptr<const Answer>, std::array<std::optional<LabelCheck>, 2>> checks_;
};

}  // namespace fourtran
