#pragma once

#include <QCheckBox>

#include "widgets/controls.h"
#include "widgets/intents.h"

namespace fourtran {

/// How distributions over orientations are drawn: their axis, level, temperature, band limit and hues.
class PlotControls : public QWidget {
 public:
  explicit PlotControls(Intents& intents);
  /// `temperature` is the one that the plots are at.
  void display(const Picture& picture, double temperature);

 private:
  Lens edited() const;

  Lens lens_;
  QComboBox* axis_;
  QComboBox* level_;
  QSlider* temperature_;
  QCheckBox* automatic_;
  QSlider* bandLimit_;
  QLabel* bandValue_;
  QCheckBox* safeHues_;
  QCheckBox* eulerHeads_;
};

}  // namespace fourtran
