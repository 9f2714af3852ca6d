#pragma once

#include "widgets/lab/series_view.h"
#include "widgets/lab_state.h"

namespace fourtran {

/// Chooses a sweep, runs it, and shows its plot.
class SweepPage : public QWidget {
 public:
  explicit SweepPage(Intents& intents);
  void display(const Picture& picture, const LabState& state);

 private:
  /// Zero unless the text is an axis' name or three numbers.
  Point typedAxis() const;

  Mover mover_ = Mover::Picked;
  QComboBox* kind_;
  QComboBox* axis_;
  QWidget* run_;
  SeriesView* view_;
};

}  // namespace fourtran
