#include "model/inspect/modes.h"

#include <Eigen/Eigenvalues>
#include <map>
#include <numeric>
#include <unordered_map>

#include "model/group/rotation_cells.h"

namespace fourtran {
namespace {

constexpr double kPassNats = 1.5;
/// Thinner samples belong to no mode.
constexpr double kDepthNats = 13;
constexpr double kLightestMode = 1e-3;

/// The samples in one cell.
struct Patch {
  RotationCells::Id cell = 0;
  int densest = 0;
  double density = 0;
  double mass = 0;
  /// Σ p q qᵀ over their quaternions.
  Eigen::Matrix4d scatter = Eigen::Matrix4d::Zero();
};

/// Densest first.
std::vector<Patch> patchesOf(const RotationDistribution& distribution, const RotationCells& cells) {
  const double thinnest = std::exp(distribution.top - distribution.logTotal - kDepthNats);
  std::unordered_map<RotationCells::Id, int> numbers;
  std::vector<Patch> patches;
  for (int sample = 0; sample < distribution.size(); ++sample) {
    const double density = distribution.density(sample);
    if (density < thinnest) continue;
    const Rotation gripper = distribution.gripper(sample);
    const auto [entry, isNew] = numbers.try_emplace(cells.cellOf(gripper), countOf(patches));
    Patch& patch = isNew ? patches.emplace_back(Patch{.cell = entry->first}) : patches[entry->second];
    if (density > patch.density) patch.densest = sample, patch.density = density;
    const Eigen::Vector4d quaternion = Eigen::Quaterniond(gripper).coeffs();
    patch.mass += distribution.probabilities[sample];
    patch.scatter += distribution.probabilities[sample] * quaternion * quaternion.transpose();
  }
  std::ranges::stable_sort(patches, std::greater(), &Patch::density);
  return patches;
}

/// A watershed from the top down. Gives each patch the number of its hill's top patch.
std::vector<int> hillsOf(const std::vector<Patch>& patches, const RotationCells& cells) {
  std::vector<int> above(patches.size());
  std::iota(above.begin(), above.end(), 0);
  const auto topOf = [&](int patch) {
    while (above[patch] != patch) patch = above[patch] = above[above[patch]];
    return patch;
  };
  std::unordered_map<RotationCells::Id, int> reached;
  for (int patch = 0; patch < countOf(patches); ++patch) {
    std::vector<int> touching;
    for (const RotationCells::Id cell : cells.around(patches[patch].cell)) {
      if (const auto found = reached.find(cell); found != reached.end()) touching.push_back(found->second);
    }
    reached[patches[patch].cell] = patch;
    if (touching.empty()) continue;
    above[patch] = std::ranges::min(touching);
    for (int& other : touching) other = topOf(other);
    const int highest = std::ranges::min(touching);
    for (const int top : touching) {
      if (patches[top].density < std::exp(kPassNats) * patches[patch].density) above[top] = highest;
    }
  }
  for (int patch = 0; patch < countOf(patches); ++patch) above[patch] = topOf(patch);
  return above;
}

Mode modeOf(const Patch& hill, const RotationDistribution& distribution) {
  // Rising. A peak has all its weight on the last, and a ring, being a great circle of quaternions, on the last two.
  const Eigen::SelfAdjointEigenSolver<Eigen::Matrix4d> axes(hill.scatter / hill.mass);
  const Eigen::Vector4d shares = axes.eigenvalues().cwiseMax(0);
  Mode mode{distribution.gripper(hill.densest), hill.mass, hill.density,
            2 * shares.head<3>().reverse().array().sqrt().asin()};
  if (shares[2] > 0.25 && shares[1] < shares[2] / 6) {
    const Eigen::Quaterniond first(Eigen::Vector4d(axes.eigenvectors().col(3)));
    const Eigen::Vector3d axis =
        (Eigen::Quaterniond(Eigen::Vector4d(axes.eigenvectors().col(2))) * first.conjugate()).vec();
    mode.ringAxis = axis.maxCoeff() > -axis.minCoeff() ? axis : -axis;
  }
  return mode;
}

}  // namespace

bool isUniform(const RotationDistribution& distribution) {
  // A few equal bins are that many modes.
  if (distribution.size() < 100) return false;
  const double thinnest = 0.99 * std::exp(distribution.top - distribution.logTotal);
  return thinnest < 1.01 && distribution.massAbove(thinnest) > 0.9999;
}

std::vector<Mode> modesOf(const RotationDistribution& distribution) {
  if (isUniform(distribution)) return {};
  const RotationCells cells(distribution.cellSide);
  std::vector<Patch> patches = patchesOf(distribution, cells);
  const std::vector<int> hills = hillsOf(patches, cells);
  std::vector<Mode> modes;
  // From the bottom up, so that a top has its whole hill by the time that it is reached.
  for (int patch = countOf(patches) - 1; patch >= 0; --patch) {
    if (hills[patch] != patch) {
      patches[hills[patch]].mass += patches[patch].mass;
      patches[hills[patch]].scatter += patches[patch].scatter;
    } else if (patches[patch].mass >= kLightestMode) {
      modes.push_back(modeOf(patches[patch], distribution));
    }
  }
  std::ranges::stable_sort(modes, std::greater(), &Mode::mass);
  return modes;
}

}  // namespace fourtran
