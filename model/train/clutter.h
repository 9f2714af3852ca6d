#pragma once

#include "model/base/random.h"
#include "model/policy/decision.h"
#include "model/train/example.h"

namespace fourtran {

/// Things to put in a demonstration's way: the other pieces of all the demonstrations, and plain solids.
class Clutter {
 public:
  /// `examples` must outlive it.
  Clutter(std::span<const Example> examples, const Architecture& architecture);

  /// One of them, sensed afresh, perhaps in another colour and in any orientation, next to `neighbour` and clear of all
  /// of `taken`.
  Cloud beside(const DividedView& own, Phase phase, Points neighbour, Points taken, Random& layout,
               Random& sensing) const;

  /// Whether some other piece is about as large as a picked one, so that colour may be all that tells them apart.
  bool hasLookAlike() const { return hasLookAlike_; }
  /// Whether a whole piece, other than a target, has about this colour.
  bool hasPieceLike(const Anchor& anchor) const;

 private:
  /// One that no picked piece or target has.
  Color freeColor(Random& random) const;

  Architecture architecture_;
  std::vector<const Piece*> seen_;
  std::vector<Piece> solids_;
  std::vector<Color> takenColors_;
  std::vector<Color> pieceColors_;
  bool hasLookAlike_ = false;
};

/// Shifts every colour alike, so that their mean becomes `color`.
void retint(Cloud& cloud, const Color& color);

}  // namespace fourtran
