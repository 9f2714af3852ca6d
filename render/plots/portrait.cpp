#include "render/plots/portrait.h"

namespace fourtran {

QString Portrait::scaleText() const {
  if (const RotationGrid* bins = function.bins()) {
    return QString("Conditional on the voxel, over the policy's own %L1 bins").arg(bins->size()) +
           (temperature == 1 ? "." : QString(", at temperature %1.").arg(temperature));
  }
  return QString("Conditional on the voxel, to degree %1, ").arg(function.degree()) +
         (temperature == 1
              ? "at the policy's own temperature."
              : QString("%1 to p ∝ exp(f / %2).").arg(temperature > 1 ? "softened" : "sharpened").arg(temperature));
}

QString axisText(int axis) {
  return std::array{"x", "y (closing)", "z (approach)"}.at(axis);
}

}  // namespace fourtran
