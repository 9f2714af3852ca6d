#pragma once

#include "model/field/action_field.h"

namespace fourtran {

/// The inverse transform onto an equal-volume grid, whose rotations Rz(α) Ry(β) Rz(γ) lie on rings of equal β. It sums
/// over one angle at a time: coefficients give a ring's waves in α and γ, those give a tilt's waves in γ, and those its
/// values. At band limit 4 a value then takes four multiplications, where a product with the basis table takes 165.
///
/// The waves of an angle θ are numbered 1, cos θ, sin θ, cos 2θ, sin 2θ, and so on.
class GridSynthesis {
 public:
  struct Tables {
    /// An even number of equal steps from an angle of 0 or of half a step, or just the angle 0.
    struct Circle {
      int steps = 0;
      int halfSteps = 0;
      /// [step][wave], over the first quarter turn.
      std::vector<float> waves;

      int stepsInQuarter() const { return (steps / 2 - halfSteps) / 2 + 1; }
    };

    struct Term {
      int coefficient;
      float weight;
    };

    struct Ring {
      /// What the coefficients add to each product of a twist's wave and an azimuth's, the azimuth's running fastest.
      std::vector<Term> terms;
      /// Where each product's terms end.
      std::vector<int> ends;
      Circle azimuths;
    };

    int coefficients = 0;
    int waves = 0;
    int tilts = 0;
    int mostAzimuths = 0;
    std::vector<Ring> rings;
    Circle twists;
  };

  /// The tables are constants of the group, so each is made once.
  static const GridSynthesis& shared(const RotationGroup& group, int side, int degree);

  GridSynthesis(const RotationGroup& group, int side, int degree);

  const RotationGrid& grid() const { return grid_; }
  /// f at every rotation of the grid.
  Eigen::VectorXf values(const Eigen::VectorXf& coefficients) const;
  /// Writes one summary for each row of coefficients.
  void summarise(const Rows<float>& coefficients, RotationSummary* summaries) const;
  /// The additions, multiplications and comparisons that one summary takes.
  double operations() const;

 private:
  RotationGrid grid_;
  Tables tables_;
};

}  // namespace fourtran
