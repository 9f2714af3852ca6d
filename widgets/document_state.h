#pragma once

#include <QString>
#include <optional>

#include "model/base/reading.h"
#include "widgets/lab_state.h"
#include "widgets/learn_state.h"
#include "widgets/show_state.h"

namespace fourtran {

/// What the step bar shows.
struct StepState {
  /// Zero if no field or folder is open.
  int count = 0;
  int index = 0;
  QString name;
  int frame = 0;
  int frames = 1;
  std::optional<bool> success;
};

/// What the menus, the title and the step bar show, beyond the picture.
struct DocumentState {
  QString name;
  /// Set if the policy is served.
  QString command;
  bool modified = false;
  bool live = true;
  /// What would be undone or redone; empty if nothing.
  QString undoText;
  QString redoText;
  StepState steps;
  /// Set if there is a saved field, shown or not.
  std::optional<Reading> fieldReading;
  LabState lab;
  LearnPanel panel = LearnPanel::None;
  TeachState teach;
  TrainState training;
  EvaluateState evaluation;
  ShowState show;
};

}  // namespace fourtran
