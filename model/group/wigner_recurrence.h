#pragma once

#include <vector>

namespace fourtran {

/// D_l from D_1 and D_(l-1), through the Clebsch-Gordan coefficients that couple them. It needs no Euler angles, so no
/// rotation is a special case. Indices are into a flat row of `wignerTable`.
struct WignerRecurrence {
  struct Term {
    int first;
    int previous;
    double weight;
  };

  /// Entry e of the block is the sum of weight · row[first] · row[previous] over terms [ends[e-1], ends[e]).
  std::vector<Term> terms;
  std::vector<int> ends;
};

/// For `degree` from 2 to kMaxDegree. Each is derived on first use.
const WignerRecurrence& wignerRecurrence(int degree);

}  // namespace fourtran
