#include "model/group/harmonics.h"

#include <cmath>
#include <numbers>
#include <stdexcept>

#include "model/group/harmonics-inl.h"

namespace fourtran {

template <class Scalar>
const LegendreRecurrence<Scalar>& legendreRecurrence() {
  static const LegendreRecurrence<Scalar> recurrence = [] {
    LegendreRecurrence<Scalar> made;
    double diagonal = 0.5 * std::numbers::inv_sqrtpi;
    for (int m = 0; m <= kMaxDegree; ++m) {
      const auto a = [m](int l) { return std::sqrt((4.0 * l * l - 1) / (l * l - m * m)); };
      if (m > 0) diagonal *= std::sqrt((2.0 * m + 1) / (2.0 * m));
      made.a[m][m] = static_cast<Scalar>(m > 0 ? std::numbers::sqrt2 * diagonal : diagonal);
      for (int l = m + 1; l <= kMaxDegree + 1; ++l) {
        made.a[l][m] = static_cast<Scalar>(a(l));
        made.b[l][m] = static_cast<Scalar>(l == m + 1 ? 0 : a(l) / a(l - 1));
      }
    }
    return made;
  }();
  return recurrence;
}

template const LegendreRecurrence<float>& legendreRecurrence();
template const LegendreRecurrence<double>& legendreRecurrence();

Eigen::VectorXd realHarmonics(const Eigen::Vector3d& vector, int degree) {
  namespace hn = hwy::HWY_NAMESPACE;
  if (degree < 0 || degree > kMaxDegree) throw std::out_of_range("harmonic degree");
  const hn::CappedTag<double, 1> one;
  Eigen::VectorXd harmonics(harmonicCount(degree));
  HWY_NAMESPACE::solidHarmonics(one, legendreRecurrence<double>(), degree, hn::Set(one, vector.x()),
                                hn::Set(one, vector.y()), hn::Set(one, vector.z()), harmonics.data(), 1);
  return harmonics;
}

}  // namespace fourtran
