#include "model/field/fourier_field.h"

#include <format>

#include "model/base/parallel.h"
#include "model/field/grid_synthesis.h"

namespace fourtran {

std::string FourierField::description() const {
  return std::format("coefficients up to degree {}", degree(Level::Fine));
}

Rows<float> FourierField::scores(Level level, Points positions, Rotations rotations) const {
  return coefficients(level, positions) * group().basis(rotations, degree(level)).transpose();
}

const RotationGrid& FourierField::grid(int side) const {
  return GridSynthesis::shared(group(), side, degree(Level::Coarse)).grid();
}

Eigen::VectorXf FourierField::scoresOnGrid(Level level, const Point& position, int side) const {
  return GridSynthesis::shared(group(), side, degree(level)).values(coefficients(level, {&position, 1}).row(0));
}

std::vector<RotationSummary> FourierField::summarise(Level level, Points positions, int side) const {
  // Small enough that a chunk's coefficients stay in the cache, and that a few hundred positions fill the cores.
  const int chunk = positions.size() > 4000 ? 288 : 48;
  const GridSynthesis& synthesis = GridSynthesis::shared(group(), side, degree(level));
  std::vector<RotationSummary> summaries(positions.size());
  parallelChunks(countOf(positions), chunk, [&](int begin, int end) {
    const Rows<float> rows = coefficients(level, positions.subspan(begin, end - begin));
    synthesis.summarise(rows, &summaries[begin]);
    for (int row = 0; row < rows.rows(); ++row) summaries[begin + row].meanScore = rows(row, 0);
    markNotFinite(rows, &summaries[begin], kHeadroom);
  });
  return summaries;
}

}  // namespace fourtran
