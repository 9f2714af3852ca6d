#include "render/readouts.h"

#include "render/paint.h"

namespace fourtran {

QString levelText(const ActionField& field, Level level) {
  if (field.lattice(Level::Coarse) == field.lattice(Level::Fine)) return "single level";
  return level == Level::Fine ? "fine level" : "coarse level";
}

QString voxelText(const Spot& spot) {
  const Cell index = spot.index();
  if (spot.choice().field->group().isPlanar()) return QString("pixel (%1, %2)").arg(index.x()).arg(index.y());
  return QString("voxel (%1, %2, %3)").arg(index.x()).arg(index.y()).arg(index.z());
}

QString cellText(const Choice& choice, const Point& point) {
  const Heat& heat = choice.heat;
  const Heat::Status status = heat.statusOf(heat.cellAt(point));
  if (status == Heat::Status::NotFinite) return "p(cell) is undefined: it holds NaN or infinity";
  const QString value =
      status == Heat::Status::NotEvaluated
          ? "was not sent, and is below " + numberText(std::exp(static_cast<double>(heat.listedAbove)))
          : (heat.estimated ? "≈ " : "= ") + numberText(probabilityAt(*choice.field, heat, point));
  return QString("p(cell) %1: joint, all rotations, %2").arg(value, levelText(*choice.field, Level::Coarse));
}

QString measureText(HeatMeasure measure) {
  if (measure == HeatMeasure::Marginal) return "joint p(cell), all rotations";
  return measure == HeatMeasure::Maximum ? "joint p(cell) × top density of R" : "entropy of conditional p(R | cell)";
}

QString valueText(HeatMeasure measure, double value, int digits) {
  return measure == HeatMeasure::Entropy ? numberText(std::abs(value) < 5e-4 ? 0 : value, digits) + " nat"
                                         : numberText(std::exp(value), digits);
}

QString hoverText(const Picture& picture, const Point& point) {
  const Spot spot{picture.answer, picture.phase, point};
  const Point centre = 1000 * spot.centre(Level::Fine);
  QStringList lines{
      voxelText(spot) + QString::asprintf(" at (%.0f, %.0f, %.0f) mm", centre.x(), centre.y(), centre.z()),
      cellText(spot.choice(), point)};
  const HeatSurvey* heat = picture.findings.heat.get();
  if (heat == nullptr || heat->options.measure == HeatMeasure::Marginal) return lines.join('\n');
  const std::vector<CellValue>& cells = heat->slice.empty() ? heat->cells : heat->slice;
  const auto cell = std::ranges::find(cells, spot.centre(Level::Coarse), &CellValue::centre);
  if (cell != cells.end() && cell->status == Heat::Status::Known) {
    lines << measureText(heat->options.measure) + " = " + valueText(heat->options.measure, cell->value);
  }
  return lines.join('\n');
}

QString matrixText(const Pose& pose) {
  QStringList rows;
  for (const auto& row : pose.matrix().rowwise())
    rows << QString::asprintf("[%.6f, %.6f, %.6f, %.6f]", row[0], row[1], row[2], row[3]);
  return '[' + rows.join(",\n ") + ']';
}

QString quaternionText(const Pose& pose, bool scalarFirst) {
  const Eigen::Quaterniond turn(pose.linear());
  const Eigen::Vector4d parts = scalarFirst ? Eigen::Vector4d(turn.w(), turn.x(), turn.y(), turn.z()) : turn.coeffs();
  const Point& at = pose.translation();
  return QString::asprintf(R"({"position": [%.6f, %.6f, %.6f], "quaternion_%s": [%.6f, %.6f, %.6f, %.6f]})", at.x(),
                           at.y(), at.z(), scalarFirst ? "wxyz" : "xyzw", parts[0], parts[1], parts[2], parts[3]);
}

}  // namespace fourtran
