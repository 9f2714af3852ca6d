#include "render/plots/portrait.h"

namespace fourtran {

QString Portrait::scaleText() const {
  const char* cell = function.group().isPlanar() ? "pixel" : "voxel";
  if (const RotationGrid* bins = function.bins()) {
    return QString("Conditional on the %1, over the policy's own %L2 bins").arg(cell).arg(bins->size()) +
           (temperature == 1 ? "." : QString(", at temperature %1.").arg(temperature));
  }
  return QString("Conditional on the %1, to degree %2, ").arg(cell).arg(function.degree()) +
         (temperature == 1
              ? "at the policy's own temperature."
              : QString("%1 to p ∝ exp(f / %2).").arg(temperature > 1 ? "softened" : "sharpened").arg(temperature));
}

QString axisText(int axis) {
  return std::array{"x", "y (closing)", "z (approach)"}.at(axis);
}

}  // namespace fourtran
