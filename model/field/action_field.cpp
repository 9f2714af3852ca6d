#include "model/field/action_field.h"

#include <cmath>
#include <numeric>

namespace fourtran {

double Heat::probabilityAt(const Point& position) const {
  return std::exp(static_cast<double>(logProbability[lattice.indexOf(lattice.nearestCell(position))]));
}

std::vector<int> ActionField::support(Level level) const {
  std::vector<int> cells(lattice(level).cellCount());
  std::iota(cells.begin(), cells.end(), 0);
  return cells;
}

Eigen::VectorXf ActionField::scoresOnGrid(Level level, const Point& position, int side, const Rotation& right) const {
  std::vector<Rotation> rotations = grid(side).rotations();
  for (Rotation& rotation : rotations) rotation *= right;
  return scores(level, {&position, 1}, rotations).row(0);
}

std::vector<RotationSummary> ActionField::summarise(Level level, Points positions, int side) const {
  const RotationGrid& rotations = grid(side);
  std::vector<RotationSummary> summaries;
  for (const Point& position : positions) {
    const Eigen::VectorXf values = scoresOnGrid(level, position, side, Rotation::Identity());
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
