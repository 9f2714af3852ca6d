#pragma once

#include "widgets/controls.h"
#include "widgets/intents.h"

namespace fourtran {

/// What the 3D view draws of the field: its heat, a slice, the glyphs, and the best few actions.
class FieldControls : public QWidget {
 public:
  explicit FieldControls(Intents& intents);
  void display(const Picture& picture);

 private:
  void addHeatRows(QGridLayout& grid);
  void addActionRows(QGridLayout& grid);
  void change(const std::function<void(Lens&)>& edit);
  void showSlice();
  void showActions();
  /// Among the alternatives; -1 for a pose that is none of them.
  int takenAction() const;

  Intents& intents_;
  Picture picture_;
  QComboBox* measure_;
  QSlider* mass_;
  QLabel* massValue_;
  QComboBox* sliceAxis_;
  QSlider* sliceAt_;
  QLabel* sliceValue_;
  QComboBox* glyphStyle_;
  QSlider* glyphCount_;
  QLabel* glyphValue_;
  QSlider* actionCount_;
  QLabel* actionValue_;
  std::array<QToolButton*, 2> steppers_{};
  QLabel* action_;
};

}  // namespace fourtran
