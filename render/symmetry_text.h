#pragma once

#include <QString>
#include "model/symmetry/check.h"

namespace fourtran {

/// A relative error: in percent, or as a power of ten where it is tiny.
QString errorText(double error);
/// As in "0.4 mm, 0.3°".
QString gapText(const PoseGap& gap);
/// The raw gap, and the fair one after a jump.
QString gapText(const ActionGap& gap);
/// As in "R(90°, z)" or "R(71°, 0.3 0.1 −0.9)", or "I".
QString turnText(const Rotation& rotation);
/// Whether one phase's action has followed the objects, for an audience.
struct Following {
  /// As in "The pick follows", and "0.4 mm, 0.3° off".
  QString verdict;
  QString gap;
  /// Nothing unless the trial clearly shows one or the other.
  std::optional<bool> holds;

  static Following of(const Outcome& outcome, const Tolerances& tolerances, Phase phase);
};

/// What the outcome can show, and why, in a sentence.
QString footingText(const Outcome& outcome, const Tolerances& tolerances);
/// As in "Broken: axes, at “pick field”".
QString verdictText(const Check& check);
/// A value or a limit of a criterion, in its unit.
QString criterionText(const Criterion& criterion, double value);
/// Both, with its name and whether it holds.
QString criterionLine(const Criterion& criterion);
/// Whether the actions, and the fields, are within the tolerances for a single trial.
bool actionHolds(const ActionGap& gap, const Tolerances& tolerances);
bool fieldHolds(double error, const Outcome& outcome, const Tolerances& tolerances);

}  // namespace fourtran
