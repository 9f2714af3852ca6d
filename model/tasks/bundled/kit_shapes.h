#pragma once

#include "model/scene/loft.h"

namespace fourtran {

struct KitShape {
  std::string name;
  Loop outline;
  /// How many turns about its centroid leave it as it was.
  int folds = 1;
  /// Whether it is kept for trials, and is in no demonstration.
  bool heldOut = false;
};

/// The twenty shapes of `assembling-kits`, by name. Every third is held out.
const std::vector<KitShape>& kitShapes();

/// Throws InputError.
const KitShape& kitShapeNamed(std::string_view name);

}  // namespace fourtran
