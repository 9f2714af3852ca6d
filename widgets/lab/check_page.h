#pragma once

#include <QPlainTextEdit>
#include "widgets/lab/lab_menu.h"
#include "widgets/lab/series_view.h"

namespace fourtran {

/// A check's verdict and diagnosis, with its plots.
class CheckPage : public QWidget {
 public:
  CheckPage(Intents& intents, const LabMenu& menu);
  void display(const Picture& picture, const LabState& state);

 private:
  void take(const std::shared_ptr<const Check>& check);
  void showSeries();

  Picture picture_;
  std::shared_ptr<const Check> check_;
  PlotRow bars_;
  QLabel* verdict_;
  QPlainTextEdit* text_;
  QWidget* worst_;
  QComboBox* series_;
  SeriesView* view_;
  QComboBox* breakdown_;
  QWidget* canvas_;
};

}  // namespace fourtran
