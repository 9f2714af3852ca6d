#include "render/map_dots.h"

namespace fourtran {
namespace {

/// Numbers the dots, and gives each rotation its dot's number.
std::vector<int> dotNumbers(const RotationDistribution& distribution, bool byTilt) {
  constexpr int kSide = 41;
  const Lattice directions{Point::Zero(), Cell::Constant(kSide), 2.0 / (kSide - 1)};
  const RotationGrid& grid = *distribution.grid;
  std::vector<int> numbers(grid.size());
  std::vector<int> numberOfCell(byTilt ? 0 : directions.cellCount(), -1);
  for (int index = 0, count = 0; index < grid.size(); ++index) {
    if (byTilt) {
      numbers[index] = index / grid.twists();
      continue;
    }
    int& number = numberOfCell[directions.indexOf(
        directions.nearestCell(grid.rotations()[index] * distribution.toGripper.col(2)))];
    if (number < 0) number = count++;
    numbers[index] = number;
  }
  return numbers;
}

}  // namespace

double twistOf(const Rotation& gripper) {
  // The gripper as seen from straight down has its first and last rows negated.
  return std::atan2(gripper(1, 0) + gripper(0, 1), gripper(1, 1) - gripper(0, 0));
}

std::vector<MapDot> dotsOf(const RotationDistribution& distribution) {
  const RotationGrid& grid = *distribution.grid;
  const Eigen::ArrayXf& masses = distribution.probabilities;
  const bool byTilt = grid.twists() > 1 && distribution.toGripper(2, 2) > 1 - 1e-9;
  const std::vector<int> numbers = dotNumbers(distribution, byTilt);
  std::vector<int> likeliest(std::ranges::max(numbers) + 1, -1);
  for (int index = 0; index < grid.size(); ++index) {
    int& best = likeliest[numbers[index]];
    if (best < 0 || masses[index] > masses[best]) best = index;
  }
  const auto gripperOf = [&](int index) { return Rotation(grid.rotations()[index] * distribution.toGripper); };
  std::vector<MapDot> dots;
  dots.reserve(likeliest.size());
  for (const int index : likeliest)
    dots.push_back({.direction = gripperOf(index).col(2), .twist = twistOf(gripperOf(index))});
  const float unseen = 1e-6F * masses.maxCoeff();
  for (int index = 0; index < grid.size(); ++index) {
    if (masses[index] <= unseen) continue;
    MapDot& dot = dots[numbers[index]];
    const double turns = byTilt ? 1.0 * (index - likeliest[numbers[index]]) / grid.twists()
                                : (twistOf(gripperOf(index)) - dot.twist) / (2 * kPi);
    dot.mass += masses[index];
    dot.slices[static_cast<int>((turns + 1) * MapDot::kSlices + 0.5001) % MapDot::kSlices] += masses[index];
  }
  return dots;
}

}  // namespace fourtran
