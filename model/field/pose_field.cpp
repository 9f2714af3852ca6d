#include "model/field/pose_field.h"

#include <format>
#include <map>

#include "model/field/binned_field.h"
#include "model/scene/workspace.h"

namespace fourtran {
namespace {

Lattice latticeHolding(const std::vector<Action>& poses, Lattice lattice) {
  Eigen::Array3d reach = Eigen::Array3d::Zero();
  for (const Action& pose : poses) reach = reach.max((pose.position - lattice.centre).array().abs());
  lattice.spacing = std::max(lattice.spacing, 2 * reach.maxCoeff() / (kLongestSide - 2));
  // By an even number of cells, so that the old ones stay where they are.
  lattice.size +=
      2 * (reach / lattice.spacing - lattice.size.cast<double>().array() / 2).max(0).ceil().cast<int>().matrix();
  return lattice;
}

std::vector<Rotation> rotationsOf(const std::vector<Action>& poses) {
  std::vector<Rotation> rotations(poses.size());
  std::ranges::transform(poses, rotations.begin(), &Action::rotation);
  return rotations;
}

}  // namespace

PoseField::PoseField(std::vector<Action> poses, const Lattice& workspace)
    : poses_(std::move(poses)),
      lattice_(latticeHolding(poses_, workspace)),
      rotations_(RotationGrid::ofBins(rotationsOf(poses_))) {}

std::string PoseField::description() const {
  return poses_.size() == 1 ? "one bare pose" : std::format("{} bare poses", poses_.size());
}

Rows<float> PoseField::scores(Level /*level*/, Points positions, Rotations rotations) const {
  Rows<float> scores = Rows<float>::Constant(countOf(positions), countOf(rotations), kImpossible);
  for (int row = 0; row < scores.rows(); ++row) {
    for (const Action& pose : poses_) {
      if (lattice_.nearestCell(pose.position) != lattice_.nearestCell(positions[row])) continue;
      for (int column = 0; column < scores.cols(); ++column) {
        if (!rotations[column].isApprox(pose.rotation, 1e-5)) continue;
        scores(row, column) = std::max(scores(row, column), static_cast<float>(pose.score));
      }
    }
  }
  return scores;
}

Eigen::VectorXf PoseField::scoresOnGrid(Level /*level*/, const Point& position, int /*side*/) const {
  return Eigen::VectorXf::NullaryExpr(countOf(poses_), [&](Eigen::Index index) {
    const bool here = lattice_.nearestCell(poses_[index].position) == lattice_.nearestCell(position);
    return here ? static_cast<float>(poses_[index].score) : kImpossible;
  });
}

std::optional<Heat> PoseField::ownHeat() const {
  Heat heat{lattice_, std::vector(lattice_.cellCount(), kImpossible), poses_};
  std::ranges::stable_sort(heat.leaders, std::greater(), &Action::score);
  std::map<int, double> masses;
  double total = 0;
  for (const Action& pose : poses_) {
    const double mass = std::exp(pose.score - heat.leaders.front().score);
    masses[lattice_.indexOf(lattice_.nearestCell(pose.position))] += mass;
    total += mass;
  }
  for (const auto& [cell, mass] : masses) {
    heat.logProbability[cell] = std::max(kImpossible, static_cast<float>(std::log(mass / total)));
  }
  return heat;
}

}  // namespace fourtran
