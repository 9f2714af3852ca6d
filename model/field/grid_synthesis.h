#pragma once

#include "model/field/action_field.h"

namespace fourtran {

/// The inverse transform onto an equal-volume grid, whose rotations Rz(α) Ry(β) Rz(γ) lie on rings of equal β. It sums
/// over one angle at a time: coefficients give a ring's waves in α and γ, those give a tilt's waves in γ, and those its
/// values. That is some twenty times less work than a product with the whole basis table.
///
/// The waves of an angle θ are numbered 1, cos θ, sin θ, cos 2θ, sin 2θ, and so on.
class GridSynthesis {
 public:
  struct Tables {
    /// What a coefficient adds to one product of waves on a ring.
    struct Term {
      int coefficient;
      /// The azimuth's wave, times the number of waves, plus the twist's.
      int wave;
      float weight;
    };

    struct Ring {
      std::vector<Term> terms;
      int endTilt = 0;
    };

    int coefficients = 0;
    int waves = 0;
    int tilts = 0;
    int twists = 0;
    std::vector<Ring> rings;
    /// [tilt][wave] and [twist][wave].
    std::vector<float> azimuthWaves;
    std::vector<float> twistWaves;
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
