#pragma once

#include <QWidget>

#include "widgets/document_state.h"
#include "widgets/intents.h"

class QLabel;
class QSlider;
class QSpinBox;

namespace fourtran {

/// The slider over a folder's or a batch's steps, the observed frame, and whether the files are watched.
class StepBar : public QWidget {
 public:
  explicit StepBar(Intents& intents);

  void display(const StepState& steps);
  /// Why another step, or a newer file, is not shown. Empty text clears it.
  void showProblem(const QString& problem);

 private:
  StepState shown_;
  QLabel* counter_;
  QSlider* slider_;
  QLabel* name_;
  QLabel* outcome_;
  QLabel* frameLabel_;
  QSpinBox* frame_;
  QLabel* problem_;
};

}  // namespace fourtran
