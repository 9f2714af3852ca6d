#include "model/group/harmonics.h"

#include <cmath>
#include <numbers>
#include <stdexcept>

#include "model/group/harmonics-inl.h"

namespace fourtran {

const LegendreRecurrence& legendreRecurrence() {
  static const LegendreRecurrence recurrence = [] {
    LegendreRecurrence made;
    double diagonal = 0.5 * std::numbers::inv_sqrtpi;
    for (int m = 0; m <= kMaxDegree; ++m) {
      if (m > 0) diagonal *= std::sqrt((2.0 * m + 1) / (2.0 * m));
      made.a[m][m] = m > 0 ? std::numbers::sqrt2 * diagonal : diagonal;
      for (int l = m + 1; l <= kMaxDegree + 1; ++l) {
        made.a[l][m] = std::sqrt((4.0 * l * l - 1) / (l * l - m * m));
        made.b[l][m] = l == m + 1 ? 0 : made.a[l][m] / made.a[l - 1][m];
      }
    }
    return made;
  }();
  return recurrence;
}

Eigen::VectorXd realHarmonics(const Eigen::Vector3d& vector, int degree) {
  namespace hn = hwy::HWY_NAMESPACE;
  if (degree < 0 || degree > kMaxDegree) throw std::out_of_range("harmonic degree");
  const hn::CappedTag<double, 1> one;
  Eigen::VectorXd harmonics(harmonicCount(degree));
  HWY_NAMESPACE::solidHarmonics(one, legendreRecurrence(), degree, hn::Set(one, vector.x()), hn::Set(one, vector.y()),
                                hn::Set(one, vector.z()), harmonics.data(), 1);
  return harmonics;
}

}  // namespace fourtran
