#include "model/inspect/directions.h"

#include <complex>
#include <ranges>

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

/// With no mass yet.
DirectionMass entryAt(const RotationDistribution& distribution, int sample, int axis, bool onGrid) {
  const Rotation gripper = distribution.gripper(sample);
  return {.direction = gripper.col(axis), .onGrid = onGrid, .gripper = gripper, .twist = twistOf(gripper, axis)};
}

/// `turns` is the twist from the entry's own.
void addMass(DirectionMass& entry, double turns, float mass) {
  entry.mass += mass;
  entry.slices[static_cast<int>((turns + 1) * DirectionMass::kSlices + 0.5001) % DirectionMass::kSlices] += mass;
}

/// For a grid whose twists are about the axis.
std::vector<DirectionMass> directionsByTilt(const RotationDistribution& distribution, int axis, float unseen) {
  const int twists = distribution.grid->twists();
  std::vector<DirectionMass> marginal;
  marginal.reserve(distribution.grid->tilts().size());
  for (int first = 0; first < distribution.size(); first += twists) {
    const auto masses = distribution.probabilities.segment(first, twists);
    int likeliest = 0;
    const bool isSeen = masses.maxCoeff(&likeliest) > unseen;
    DirectionMass& entry = marginal.emplace_back(entryAt(distribution, first + likeliest, axis, true));
    for (int twist = 0; twist < twists && isSeen; ++twist) {
      if (masses[twist] > unseen) addMass(entry, 1.0 * (twist - likeliest) / twists, masses[twist]);
    }
  }
  return marginal;
}

std::vector<DirectionMass> gatheredDirections(const RotationDistribution& distribution, int axis, float unseen) {
  const Eigen::ArrayXf& masses = distribution.probabilities;
  const std::vector<int> numbers = gatherByDirection(distribution, axis);
  std::vector<int> likeliest(std::ranges::max(numbers) + 1, -1);
  for (int sample = 0; sample < distribution.size(); ++sample) {
    int& best = likeliest[numbers[sample]];
    if (best < 0 || masses[sample] > masses[best]) best = sample;
  }
  std::vector<DirectionMass> marginal;
  marginal.reserve(likeliest.size());
  for (const int sample : likeliest)
    marginal.emplace_back(entryAt(distribution, sample, axis, false)).direction *= 1e-20;
  const int first = (axis + 1) % 3;
  const int second = (axis + 2) % 3;
  for (int sample = 0; sample < distribution.size(); ++sample) {
    if (masses[sample] <= unseen) continue;
    DirectionMass& entry = marginal[numbers[sample]];
    const Rotation gripper = distribution.gripper(sample);
    // Relative to the likeliest, which holds straight up too, where a twist has no zero.
    const Rotation turn = entry.gripper.transpose() * gripper;
    const double twist =
        std::atan2(turn(second, first) - turn(first, second), turn(first, first) + turn(second, second));
    entry.direction += masses[sample] * gripper.col(axis);
    addMass(entry, twist / (2 * kPi), masses[sample]);
  }
  for (DirectionMass& entry : marginal) entry.direction.normalize();
  return marginal;
}

}  // namespace

double twistOf(const Rotation& gripper, int axis) {
  const int first = (axis + 1) % 3;
  const int second = (axis + 2) % 3;
  // The gripper as seen from straight down has its first and last rows negated.
  return std::atan2(gripper(1, first) + gripper(0, second), gripper(1, second) - gripper(0, first));
}

std::vector<DirectionMass> directionsOf(const RotationDistribution& distribution, int axis) {
  const bool byTilt = distribution.grid->twists() > 1 && distribution.toGripper(2, axis) > 1 - 1e-9;
  const float unseen = 1e-7F * distribution.probabilities.maxCoeff();
  return byTilt ? directionsByTilt(distribution, axis, unseen) : gatheredDirections(distribution, axis, unseen);
}

SphereBlur::SphereBlur(const Eigen::Matrix3Xf& directions, double radians)
    : directions_(directions.transpose()), sharpness_(static_cast<float>(1 / (radians * radians))) {
  for (const int side : {4, 8}) {
    std::vector<Point> sources;
    const RotationGrid grid = RotationGrid::equalVolume(side);
    sources.reserve(grid.tilts().size());
    for (const Rotation& tilt : grid.tilts()) sources.emplace_back(tilt.col(2));
    const Eigen::SparseMatrix<float> kernel = kernelFrom(sources);
    const Eigen::VectorXf uniform =
        kernel * Eigen::VectorXf::Constant(kernel.cols(), 1 / static_cast<float>(kernel.cols()));
    gridKernels_[countOf(sources)] = uniform.cwiseInverse().asDiagonal() * kernel;
  }
}

Eigen::SparseMatrix<float> SphereBlur::kernelFrom(Points sources) const {
  constexpr float kCutNats = 9;
  Eigen::SparseMatrix<float> kernel(directions_.rows(), countOf(sources));
  for (int source = 0; source < kernel.cols(); ++source) {
    kernel.startVec(source);
    const Eigen::ArrayXf logs = sharpness_ * ((directions_ * sources[source].cast<float>()).array() - 1);
    for (int row = 0; row < logs.size(); ++row) {
      if (logs[row] > -kCutNats) kernel.insertBack(row, source) = 2 * sharpness_ * std::exp(logs[row]);
    }
  }
  kernel.finalize();
  return kernel;
}

DirectionDensity SphereBlur::of(std::span<const DirectionMass> marginal) const {
  const auto known = marginal.front().onGrid ? gridKernels_.find(countOf(marginal)) : gridKernels_.end();
  using Slices = Eigen::Vector<float, DirectionMass::kSlices>;
  static const Slices angles = Slices::LinSpaced(0, DirectionMass::kSlices - 1) * (2 * kPi / DirectionMass::kSlices);
  static const Slices cosines = angles.array().cos();
  static const Slices sines = angles.array().sin();
  // The mass, and the mass times the cosine and the sine of the twist. A row is padded to one vector.
  using Moments = Eigen::Matrix<float, Eigen::Dynamic, 4, Eigen::RowMajor>;
  Moments moments(countOf(marginal), 4);
  std::vector<Point> sources;
  for (const DirectionMass& entry : marginal) {
    if (known == gridKernels_.end() && entry.mass < 1e-6F) continue;
    const auto slices = Slices::Map(entry.slices.data());
    const std::complex twist =
        std::complex(slices.dot(cosines), slices.dot(sines)) * std::polar(1.0F, static_cast<float>(entry.twist));
    moments.row(countOf(sources)) << entry.mass, twist.real(), twist.imag(), 0;
    sources.push_back(entry.direction);
  }
  const Moments sums = known != gridKernels_.end() ? Moments(known->second * moments)
                                                   : Moments(kernelFrom(sources) * moments.topRows(countOf(sources)));
  const Eigen::ArrayXf density = sums.col(0);
  return {density, (sums.middleCols<2>(1).array().colwise() / density.max(1e-30F)).transpose()};
}

}  // namespace fourtran
