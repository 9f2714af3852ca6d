#pragma once

#include <QLabel>

#include "widgets/show/present_menu.h"

namespace fourtran {

/// The presenter's buttons, along the bottom of the screen.
class PresentBar : public QWidget {
 public:
  explicit PresentBar(const PresentMenu& menu);
  void display(const Picture& picture, const ShowState& show);

 private:
  QLabel* place_;
  QLabel* policy_;
};

}  // namespace fourtran
