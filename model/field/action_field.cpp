#include "model/field/action_field.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fourtran {

void markNotFinite(const Rows<float>& rows, RotationSummary* summaries, float gain) {
  // Only NaN and infinity survive a product with zero, and this sum is one vectorised pass.
  if ((rows.array() * gain * 0).sum() == 0) return;
  for (int row = 0; row < rows.rows(); ++row) {
    if (!(gain * rows.row(row)).allFinite()) summaries[row] = {NAN, kImpossible};
  }
}

Heat::Status Heat::statusOf(int cell) const {
  if (std::ranges::binary_search(notFinite, cell)) return Status::NotFinite;
  if (!isImpossible(listedAbove) && logProbability[cell] < listedAbove) return Status::NotEvaluated;
  return isImpossible(logProbability[cell]) ? Status::RuledOut : Status::Known;
}

double Heat::probabilityAt(const Point& position) const {
  return std::exp(static_cast<double>(logProbability[cellAt(position)]));
}

void Heat::normalise() {
  auto logs = Eigen::ArrayXf::Map(logProbability.data(), std::ssize(logProbability));
  const float top = logs.maxCoeff();
  const auto rest = static_cast<float>(std::log((logs - top).exp().cast<double>().sum()));
  logs = logs - top - rest;
  listedAbove = listedAbove - top - rest;
  logTotal += static_cast<double>(top) + rest;
}

Pose ActionField::gripperPose(const Action& action) const {
  return poseOf(action.position + restingHeight(action) * Point::UnitZ(), action.rotation) * gripperOffset();
}

Action ActionField::actionOf(const Pose& gripper) const {
  const Pose own = gripper * gripperOffset().inverse();
  Action action{own.translation(), group().nearestTo(own.linear())};
  if (group().isPlanar()) action.position.z() = lattice(Level::Fine).centre.z();
  return action;
}

std::vector<int> ActionField::support(Level level) const {
  std::vector<int> cells(lattice(level).cellCount());
  std::iota(cells.begin(), cells.end(), 0);
  return cells;
}

Eigen::VectorXf ActionField::scoresOnGrid(Level level, const Point& position, int side) const {
  return scores(level, {&position, 1}, grid(side).rotations()).row(0);
}

std::vector<RotationSummary> ActionField::summarise(Level level, Points positions, int side) const {
  const RotationGrid& rotations = grid(side);
  std::vector<RotationSummary> summaries;
  for (const Point& position : positions) {
    const Eigen::VectorXf values = scoresOnGrid(level, position, side);
    RotationSummary& summary = summaries.emplace_back();
    summary.bestScore = values.maxCoeff(&summary.bestRotation);
    double sum = 0;
    for (int index = 0; index < values.size(); ++index) {
      sum += rotations.weight(index) * std::exp(values[index] - summary.bestScore);
    }
    summary.logMarginal = summary.bestScore + static_cast<float>(std::log(sum));
  }
  return summaries;
}

}  // namespace fourtran
