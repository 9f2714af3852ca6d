#pragma once

#include "model/field/action_field.h"

namespace fourtran {

/// The inverse transform onto an equal-volume grid. For each tilt it sums coefficients into one wave for each twist
/// frequency, and only then visits the twists: several times less work than a product with the whole basis table.
class GridSynthesis {
 public:
  struct Tables {
    int degree = 0;
    int tilts = 0;
    int twists = 0;
    /// Coefficient indices by rising twist frequency, and where each frequency's run ends.
    std::vector<int> order;
    std::vector<int> frequencyEnds;
    /// [tilt][coefficient in `order`]: its share of the cosine wave, then of the sine wave.
    std::vector<float> waveShares;
    /// [twist][frequency]: cosine, then sine.
    std::vector<float> waves;
  };

  /// The tables are constants of the group, so each is made once.
  static const GridSynthesis& shared(const RotationGroup& group, int side, int degree);

  GridSynthesis(const RotationGroup& group, int side, int degree);

  const RotationGrid& grid() const { return grid_; }
  /// f at every rotation of the grid.
  Eigen::VectorXf values(const Eigen::VectorXf& coefficients) const;
  /// Writes one summary for each row of coefficients.
  void summarise(const Rows<float>& coefficients, RotationSummary* summaries) const;

 private:
  RotationGrid grid_;
  Tables tables_;
};

}  // namespace fourtran
