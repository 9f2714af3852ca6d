#include "model/train/pose_samples.h"

#include <algorithm>

#include "model/field/search.h"

namespace fourtran {
namespace {

/// A normal distribution along the group's axes, and how many draws come from it.
template <class Value>
struct Cluster {
  Value centre;
  double sigma;
  int draws;
};

Point displaced(const Point& point, const Eigen::Vector3d& step) {
  return point + step;
}

Rotation displaced(const Rotation& rotation, const Eigen::Vector3d& step) {
  return rotationFromVector(step) * rotation;
}

double distance(const Point& a, const Point& b) {
  return (a - b).norm();
}

double distance(const Rotation& a, const Rotation& b) {
  return radiansBetween(a, b);
}

Eigen::Vector3d normalStep(std::span<const int> axes, double sigma, Random& random) {
  Eigen::Vector3d step = Eigen::Vector3d::Zero();
  for (const int axis : axes) step[axis] = random.normal(sigma);
  return step;
}

/// Draws from every cluster, beside `even` values that already cover a space of size `volume`, if there are any.
/// Volumes are in units of that size.
template <class Value>
Sampled<Value> draw(const Value& label, const std::vector<Cluster<Value>>& clusters, std::span<const int> axes,
                    const std::vector<Value>& even, double volume, Random& random) {
  const auto evenDensity = static_cast<float>(even.size());
  Sampled<Value> sampled;
  for (const auto& cluster : clusters) {
    for (int draw = 0; draw < cluster.draws; ++draw) {
      sampled.values.push_back(displaced(cluster.centre, normalStep(axes, cluster.sigma, random)));
    }
  }
  sampled.values.insert(sampled.values.end(), even.begin(), even.end());
  const auto distancesFrom = [&](const Value& centre) {
    Eigen::ArrayXf distances(sampled.values.size());
    for (int index = 0; index < distances.size(); ++index) {
      distances[index] = static_cast<float>(distance(sampled.values[index], centre));
    }
    return distances;
  };
  Eigen::ArrayXf density = Eigen::ArrayXf::Constant(countOf(sampled.values), evenDensity);
  for (const auto& cluster : clusters) {
    const double peak = volume * cluster.draws / std::pow(std::sqrt(2 * kPi) * cluster.sigma, axes.size());
    const Eigen::ArrayXf exponent = (distancesFrom(cluster.centre) / static_cast<float>(cluster.sigma)).square() / 2;
    density += static_cast<float>(peak) * (-exponent.min(60)).exp();
  }
  sampled.logVolumes = -density.log();
  sampled.distances = distancesFrom(label);
  return sampled;
}

}  // namespace

PoseSamples drawPoseSamples(const RotationGroup& group, const Action& label, std::span<const Action> rivals,
                            Points landmarks, Random& random, double scale) {
  std::vector<Cluster<Point>> positions{
      {label.position, 0.004, kNearDraws / 2}, {label.position, 0.012, kNearDraws / 2}, {label.position, 0.03, 12}};
  std::vector<Cluster<Rotation>> rotations{{label.rotation, radians(4), 48}, {label.rotation, radians(16), 64}};
  for (const Action& rival : rivals) {
    positions.push_back({rival.position, 0.006, 5});
    rotations.push_back({rival.rotation, radians(7), 12});
  }
  for (const Point& landmark : landmarks) positions.push_back({landmark, 0.05, 1});

  for (Cluster<Point>& cluster : positions) cluster.sigma *= scale;
  constexpr double kEvenRotations = 256;
  const RotationGrid grid = group.equalVolumeGrid(group.isPlanar() ? 4 : 2);
  const Rotation offset = rotationFromVector(normalStep(group.turnAxes(), 2, random));
  std::vector<Rotation> even;
  for (const Rotation& rotation : grid.rotations()) {
    if (random.chance(kEvenRotations / grid.size())) even.emplace_back(offset * rotation);
  }
  return {draw(label.position, positions, group.shiftAxes(), {}, 1, random),
          draw(label.rotation, rotations, group.turnAxes(), even, group.volume(), random),
          {0.03 * scale, radians(group.isPlanar() ? 25 : 50)}};
}

std::vector<Action> findRivals(const PoseSamples& samples, const Rows<float>& scores, int most) {
  const Eigen::RowVectorXf nearPenalty =
      -1e9F * (samples.rotations.distances < static_cast<float>(samples.clearlyWrong.radians)).cast<float>();
  std::vector<Action> inPlace;
  std::vector<Action> elsewhere;
  for (int row = 0; row < scores.rows(); ++row) {
    const bool near = samples.positions.distances[row] < samples.clearlyWrong.metres;
    int column = 0;
    const float score = (scores.row(row) + static_cast<float>(near) * nearPenalty).maxCoeff(&column);
    // Kept apart, or a symmetric object's twins would use up every rival.
    auto& candidates = samples.positions.distances[row] < 2 * samples.clearlyWrong.metres ? inPlace : elsewhere;
    candidates.push_back({samples.positions.values[row], samples.rotations.values[column], score});
  }
  std::vector<Action> rivals;
  for (auto* candidates : {&inPlace, &elsewhere}) {
    std::ranges::sort(*candidates, std::greater(), &Action::score);
    std::ranges::copy(distinctActions(*candidates, samples.clearlyWrong, most / 2), std::back_inserter(rivals));
  }
  return rivals;
}

}  // namespace fourtran
