#pragma once

#include "model/field/fourier_field.h"

namespace fourtran {

/// A field whose peaks are known: each has a Gaussian envelope over position, times a bump over rotation that is 1 at
/// its own rotation and less elsewhere. So an isolated peak's score is its height.
class PlantedField final : public FourierField {
 public:
  PlantedField(const RotationGroup& group, std::vector<Action> peaks, int degree = 4)
      : group_(&group), peaks_(std::move(peaks)), degree_(degree) {}

  const RotationGroup& group() const override { return *group_; }
  bool continuous() const override { return true; }
  int degree(Level /*level*/) const override { return degree_; }

  /// Unequal sides expose swapped axes.
  Lattice lattice(Level level) const override {
    const Lattice fine{Point::Zero(), {16, 20, countOf(group_->shiftAxes()) == 3 ? 24 : 1}, 0.01};
    return level == Level::Fine ? fine : fine.withSpacing(0.02);
  }

  Rows<float> coefficients(Level /*level*/, Points positions) const override {
    constexpr double kWidth = 0.015;
    Rows<float> sum = Rows<float>::Zero(countOf(positions), group_->coefficientCount(degree_));
    for (const Action& peak : peaks_) {
      const Rows<float> bump = group_->basis({&peak.rotation, 1}, degree_) / sum.cols();
      for (int row = 0; row < sum.rows(); ++row) {
        const double envelope = std::exp(-(positions[row] - peak.position).squaredNorm() / (2 * kWidth * kWidth));
        sum.row(row) += static_cast<float>(peak.score * envelope) * bump;
      }
    }
    return sum;
  }

 private:
  const RotationGroup* group_;
  std::vector<Action> peaks_;
  int degree_;
};

}  // namespace fourtran
