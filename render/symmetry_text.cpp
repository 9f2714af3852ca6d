#include "render/symmetry_text.h"

#include "render/paint.h"

namespace fourtran {

QString errorText(double error) {
  if (!std::isfinite(error)) return std::isnan(error) ? "–" : "∞";
  if (error < 1e-12) return "0";
  return error < 9.95e-4 ? numberText(error) : numberText(100 * error) + '%';
}

QString gapText(const PoseGap& gap) {
  if (!std::isfinite(gap.metres)) return "no action";
  return QString("%1 mm, %2°").arg(1000 * gap.metres, 0, 'f', 1).arg(degrees(gap.radians), 0, 'f', 1);
}

QString gapText(const ActionGap& gap) {
  return gapText(gap.raw) + (gap.jumped ? "; " + gapText(gap.fair) + " from an equal mode" : "");
}

QString turnText(const Rotation& rotation) {
  const Eigen::AngleAxisd turn(rotation);
  if (degrees(turn.angle()) < 0.5) return "I";
  int axis = 0;
  const bool alongOne = turn.axis().cwiseAbs().maxCoeff(&axis) > 0.9999;
  const double sign = alongOne && turn.axis()[axis] < 0 ? -1 : 1;
  const Eigen::Vector3d about = (10 * turn.axis()).array().round() / 10 + 1e-9;
  const QString axisName =
      alongOne ? QString("xyz"[axis]) : QString::asprintf("%.1f %.1f %.1f", about.x(), about.y(), about.z());
  return QString("R(%1°, %2)").arg(sign * degrees(turn.angle()), 0, 'f', 0).arg(axisName).replace('-', u'−');
}

Following Following::of(const Outcome& outcome, const Tolerances& tolerances, Phase phase) {
  const std::optional<ActionGap> gap = phase == Phase::Pick ? outcome.pick : outcome.motion;
  if (!outcome.problem.empty()) return {"The policy does not act", QString::fromStdString(outcome.problem), false};
  if (!gap) return {"There is no place to compare"};
  const QString action = QString("The ") + nameOf(phase);
  const QString off = gapText(gap->raw) + " off";
  const std::optional<FieldDifference>& field = outcome.fields.at(static_cast<int>(phase));
  const bool sameField = !field || fieldHolds(field->aroundModes, outcome, tolerances);
  const bool near = gap->raw.within(tolerances.tail);
  // A turn that is within the tolerance shows nothing, since an action that stayed behind would pass.
  const auto isSlight = [&](const Pose& motion) {
    return radiansBetween(motion.linear(), Rotation::Identity()) < tolerances.tail.radians &&
           !(motion.linear().isIdentity(1e-9) && motion.translation().norm() > tolerances.tail.metres);
  };
  if (near && isSlight(outcome.g1) && isSlight(outcome.g2)) return {"Too small a move to tell", off};
  if (near && sameField) return {action + " follows", off, true};
  if (!outcome.counts()) {
    return {outcome.footing() == Footing::Context    ? "Not judged: objects are too near"
            : outcome.footing() == Footing::LeftGrid ? "Not judged: it left the grid"
                                                     : "Not judged: the view changed",
            off};
  }
  if (near) return {action + " is near, but its field is not", off};
  // A cube has equal grasps. So has a flat field, which is why this is no pass.
  if (gap->jumped && sameField) return {action + " jumps to an equal mode", off};
  return {action + " does not follow", off, false};
}

QString footingText(const Outcome& outcome, const Tolerances& tolerances) {
  if (!outcome.problem.empty()) return "The policy did not act: " + QString::fromStdString(outcome.problem) + '.';
  switch (outcome.footing()) {
    case Footing::Lattice:
      return QString("Voxels go to voxels, so the fields should agree to %1.").arg(errorText(tolerances.lattice));
    case Footing::Resampled:
      return QString(
                 "Off the lattice: resampling alone changes the input's voxels by %1. The fields may differ by %2, and "
                 "the actions by %3.")
          .arg(errorText(outcome.resampling), errorText(tolerances.field), gapText(tolerances.tail));
    case Footing::LeftGrid:
      return QString("Not judged: %1 of a moved object has left the policy's grid, or come into it.")
          .arg(errorText(outcome.shareLost));
    case Footing::Context:
      return QString(
                 "Not judged: objects that moved differently come within %1 mm, near enough to change each other's "
                 "features.")
          .arg(1000 * outcome.contextMetres.value_or(0), 0, 'f', 0);
    default:
      return "Not judged: the cameras now see other surfaces. Choose “Whole surfaces” to change nothing but the pose.";
  }
}

QString verdictText(const Check& check) {
  QString text = std::array{"Passed: exact", "Passed: approximate", "Broken: ", "Inconclusive"}.at(
      static_cast<int>(check.verdict));
  if (check.verdict != SymmetryVerdict::Broken) return text;
  const Diagnosis& diagnosis = check.diagnosis;
  text += diagnosis.finding.cause == Cause::Unknown ? "cause unknown" : nameOf(diagnosis.finding.cause);
  return diagnosis.stage.empty() ? text : text + ", at “" + QString::fromStdString(diagnosis.stage) + "”";
}

QString criterionText(const Criterion& criterion, double value) {
  if (criterion.unit.empty()) return errorText(value);
  return (std::isfinite(value) ? numberText(value) : "∞") + (criterion.unit == "mm" ? " mm" : "°");
}

QString criterionLine(const Criterion& criterion) {
  return QString("%1 %2: %3 (limit %4)")
      .arg(criterion.holds() ? "✓" : "✗", QString::fromStdString(criterion.name),
           criterionText(criterion, criterion.value), criterionText(criterion, criterion.limit));
}

bool actionHolds(const ActionGap& gap, const Tolerances& tolerances) {
  return gap.fair.within(tolerances.tail);
}

bool fieldHolds(double error, const Outcome& outcome, const Tolerances& tolerances) {
  return !(error > (outcome.onLattice ? tolerances.lattice : tolerances.field));
}

}  // namespace fourtran
