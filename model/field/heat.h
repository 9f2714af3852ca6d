#pragma once

#include "model/field/action_field.h"

namespace fourtran {

/// Where a field puts its probability: the marginal over rotations at every cell of one level.
struct Heat {
  Lattice lattice;
  /// log p(cell), by the lattice's index. The probabilities sum to 1.
  std::vector<float> logProbability;
  /// The best grid rotation at each of the best-scoring cells, best first.
  std::vector<Action> leaders;

  /// The probability of the cell that holds `position`.
  double probabilityAt(const Point& position) const;
};

/// Sums every cell over 60° / `side` steps, then again at half the step wherever that could matter.
Heat computeHeat(const ActionField& field, Level level = Level::Coarse, int side = 2);

}  // namespace fourtran
