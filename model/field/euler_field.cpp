#include "model/field/euler_field.h"

#include <format>
#include <map>
#include <mutex>

#include "model/base/parallel.h"
#include "model/field/binned_field.h"

namespace fourtran {
namespace {

Lattice tripleIndices(int bins) {
  return {.size = Cell::Constant(bins)};
}

/// Every triple of bins, the third head's running fastest. It is a constant, and tens of megabytes, so it is made once.
const RotationGrid& eulerTriples(int bins) {
  static std::mutex mutex;
  static std::map<int, RotationGrid> made;
  const std::scoped_lock lock(mutex);
  if (const auto found = made.find(bins); found != made.end()) return found->second;
  const Lattice indices = tripleIndices(bins);
  std::vector<Rotation> rotations(indices.cellCount());
  for (int index = 0; index < countOf(rotations); ++index) {
    rotations[index] = rotationFromRollPitchYaw(indices.cellOf(index).cast<double>().array() * (2 * kPi / bins) - kPi);
  }
  return made.emplace(bins, RotationGrid::ofBins(std::move(rotations))).first->second;
}

}  // namespace

EulerField::EulerField(VoxelArray positionLogits, const Rows<float>& heads, float scale)
    : OnVoxels(std::move(positionLogits)),
      heads_(scale * heads.cwiseMax(kImpossible)),
      scale_(scale),
      triples_(&eulerTriples(bins())) {}

std::string EulerField::description() const {
  return std::format("three Euler heads of {} bins", bins());
}

float EulerField::scoreOfAngles(const Eigen::Vector3d& angles) const {
  float score = 0;
  for (int head = 0; head < 3; ++head) {
    score += heads_(head, (std::lround((angles[head] + kPi) * bins() / (2 * kPi)) + bins()) % bins());
  }
  return score;
}

Rows<float> EulerField::scores(Level /*level*/, Points positions, Rotations rotations) const {
  Eigen::RowVectorXf turns(countOf(rotations));
  for (int index = 0; index < turns.size(); ++index) {
    // The second head runs over a whole turn, so two triples name each rotation.
    const Eigen::Vector3d angles = rollPitchYaw(rotations[index]);
    turns[index] = std::max(scoreOfAngles(angles), scoreOfAngles({angles[0] + kPi, kPi - angles[1], angles[2] + kPi}));
  }
  return (scale_ * array().logitsAt(positions)).replicate(1, turns.size()).rowwise() + turns;
}

Eigen::VectorXf EulerField::scoresOnGrid(Level /*level*/, const Point& position, int /*side*/) const {
  const float here = scale_ * array().logitsAt({&position, 1})(0, 0);
  Eigen::VectorXf scores(triples_->size());
  for (Eigen::Index pair = 0; pair < heads_.cols() * heads_.cols(); ++pair) {
    scores.segment(pair * bins(), bins()) =
        heads_.row(2).array() + (here + heads_(0, pair / bins()) + heads_(1, pair % bins()));
  }
  return scores;
}

std::vector<RotationSummary> EulerField::summarise(Level /*level*/, Points positions, int /*side*/) const {
  RotationSummary turns;
  for (const auto& head : heads_.rowwise()) {
    const RotationSummary one = summariseLogits(head);
    turns = {turns.logMarginal + one.logMarginal, turns.bestScore + one.bestScore,
             turns.bestRotation * bins() + one.bestRotation};
  }
  std::vector<RotationSummary> summaries(positions.size());
  parallelChunks(countOf(positions), 4096, [&](int begin, int end) {
    const Rows<float> logits = scale_ * array().logitsAt(positions.subspan(begin, end - begin));
    for (int row = 0; row < logits.rows(); ++row) {
      summaries[begin + row] = {turns.logMarginal + logits(row, 0), turns.bestScore + logits(row, 0),
                                turns.bestRotation};
    }
    markNotFinite(logits, &summaries[begin]);
  });
  return summaries;
}

}  // namespace fourtran
