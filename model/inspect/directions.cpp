#include "model/inspect/directions.h"

#include <numeric>

#include "model/field/rotation_function.h"
#include "model/scene/lattice.h"

namespace fourtran {
namespace {

/// Numbers the gatherings, and gives each sample its own's number.
std::vector<int> gatherByDirection(const RotationDistribution& distribution, int axis) {
  // Cells of about 2°, each of which joins the nearest heavier gathering within reach, or starts one.
  constexpr int kSide = 61;
  constexpr int kReach = 2;
  const Lattice cells{Point::Zero(), Cell::Constant(kSide), 2.0 / (kSide - 1)};
  std::vector<int> numbers(distribution.size());
  std::vector<float> masses(cells.cellCount(), -1);
  std::vector<int> filled;
  for (int sample = 0; sample < distribution.size(); ++sample) {
    const int cell = numbers[sample] =
        cells.indexOf(cells.nearestCell(distribution.grid->rotations()[sample] * distribution.toGripper.col(axis)));
    if (masses[cell] < 0) filled.push_back(cell), masses[cell] = 0;
    masses[cell] += distribution.probabilities[sample];
  }
  std::ranges::stable_sort(filled, std::greater(), [&](int cell) { return masses[cell]; });
  std::vector<int> numberOfCell(cells.cellCount(), -1);
  const Lattice nearby{.size = Cell::Constant(2 * kReach + 1)};
  int count = 0;
  for (const int cell : filled) {
    if (numberOfCell[cell] >= 0) continue;
    for (int index = 0; index < nearby.cellCount(); ++index) {
      const Cell offset = nearby.cellOf(index) - Cell::Constant(kReach);
      const Cell beside = cells.cellOf(cell) + offset;
      if (offset.squaredNorm() > kReach * kReach + 1 || !cells.contains(beside)) continue;
      if (int& number = numberOfCell[cells.indexOf(beside)]; number < 0) number = count;
    }
    ++count;
  }
  for (int& number : numbers) number = numberOfCell[number];
  return numbers;
}

}  // namespace

double twistOf(const Rotation& gripper, int axis) {
  const int first = (axis + 1) % 3;
  const int second = (axis + 2) % 3;
  // The gripper as seen from straight down has its first and last rows negated.
  return std::atan2(gripper(1, first) + gripper(0, second), gripper(1, second) - gripper(0, first));
}

std::vector<DirectionMass> directionsOf(const RotationDistribution& distribution, int axis) {
  const RotationGrid& grid = *distribution.grid;
  const Eigen::ArrayXf& masses = distribution.probabilities;
  const bool byTilt = grid.twists() > 1 && distribution.toGripper(2, axis) > 1 - 1e-9;
  const std::vector<int> gathered = byTilt ? std::vector<int>() : gatherByDirection(distribution, axis);
  const auto numberOf = [&](int sample) { return byTilt ? sample / grid.twists() : gathered[sample]; };
  std::vector<int> likeliest(byTilt ? grid.tilts().size() : std::ranges::max(gathered) + 1, -1);
  for (int sample = 0; sample < grid.size(); ++sample) {
    int& best = likeliest[numberOf(sample)];
    if (best < 0 || masses[sample] > masses[best]) best = sample;
  }
  std::vector<DirectionMass> marginal;
  marginal.reserve(likeliest.size());
  for (const int sample : likeliest) {
    const Rotation gripper = distribution.gripper(sample);
    marginal.push_back({.direction = 1e-20 * gripper.col(axis),
                        .onGrid = byTilt,
                        .gripper = gripper,
                        .twist = twistOf(gripper, axis)});
  }
  const float unseen = 1e-7F * masses.maxCoeff();
  for (int sample = 0; sample < grid.size(); ++sample) {
    if (masses[sample] <= unseen) continue;
    const int number = numberOf(sample);
    DirectionMass& entry = marginal[number];
    double turns = 1.0 * (sample - likeliest[number]) / grid.twists();
    if (!byTilt) {
      const Rotation gripper = distribution.gripper(sample);
      // Relative to the likeliest, which holds straight up too, where a twist has no zero.
      const Rotation turn = entry.gripper.transpose() * gripper;
      const int first = (axis + 1) % 3;
      const int second = (axis + 2) % 3;
      turns =
          std::atan2(turn(second, first) - turn(first, second), turn(first, first) + turn(second, second)) / (2 * kPi);
      entry.direction += masses[sample] * gripper.col(axis);
    }
    entry.mass += masses[sample];
    entry.slices[static_cast<int>((turns + 1) * DirectionMass::kSlices + 0.5001) % DirectionMass::kSlices] +=
        masses[sample];
  }
  for (DirectionMass& entry : marginal) entry.direction.normalize();
  return marginal;
}

SphereBlur::SphereBlur(const Eigen::Matrix3Xf& directions, double radians)
    : directions_(directions.transpose()), sharpness_(static_cast<float>(1 / (radians * radians))) {
  for (const int side : {4, 8}) {
    const std::vector<Rotation> tilts = RotationGrid::equalVolume(side).tilts();
    std::vector<DirectionMass> even(tilts.size(), {.mass = 1 / static_cast<float>(tilts.size())});
    for (int tilt = 0; tilt < countOf(tilts); ++tilt) even[tilt].direction = tilts[tilt].col(2);
    uniform_[countOf(even)] = sumsOf(even).col(0);
  }
}

DirectionDensity SphereBlur::of(std::span<const DirectionMass> marginal) const {
  const Eigen::ArrayX3f sums = sumsOf(marginal);
  const auto uniform = marginal.front().onGrid ? uniform_.find(countOf(marginal)) : uniform_.end();
  return {uniform != uniform_.end() ? Eigen::ArrayXf(sums.col(0) / uniform->second) : 2 * sharpness_ * sums.col(0),
          (sums.rightCols<2>().colwise() / sums.col(0).max(1e-30F)).transpose()};
}

Eigen::ArrayX3f SphereBlur::sumsOf(std::span<const DirectionMass> marginal) const {
  Eigen::ArrayX3f sums = Eigen::ArrayX3f::Zero(directions_.rows(), 3);
  Eigen::ArrayXf kernel(directions_.rows());
  for (const DirectionMass& entry : marginal) {
    if (entry.mass < 1e-6F) continue;
    Eigen::Array2f twist = Eigen::Array2f::Zero();
    for (int slice = 0; slice < DirectionMass::kSlices; ++slice) {
      const double angle = entry.twist + 2 * kPi * slice / DirectionMass::kSlices;
      twist += entry.slices[slice] * Eigen::Array2d(std::cos(angle), std::sin(angle)).cast<float>();
    }
    kernel.matrix().noalias() = directions_ * entry.direction.cast<float>();
    kernel = (sharpness_ * (kernel - 1)).max(-30).exp();
    sums.col(0) += entry.mass * kernel;
    sums.col(1) += twist[0] * kernel;
    sums.col(2) += twist[1] * kernel;
  }
  return sums;
}

}  // namespace fourtran
