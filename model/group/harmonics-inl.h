// Compiled once for each Highway target, hence the toggling guard.
#if defined(FOURTRAN_HARMONICS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOURTRAN_HARMONICS_INL_H
#undef FOURTRAN_HARMONICS_INL_H
#else
#define FOURTRAN_HARMONICS_INL_H
#endif

#include <hwy/highway.h>

#include <numbers>

#include "model/group/harmonics.h"

HWY_BEFORE_NAMESPACE();
namespace fourtran::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Real solid harmonics of one vector in each lane. Harmonic i is stored at `out + i * stride`. If the degree is a
/// constant below `Unroll`, there are no loops.
template <int Unroll = 1, class Tag, class Vector = hn::Vec<Tag>>
HWY_INLINE void solidHarmonics(Tag tag, const LegendreRecurrence<hn::TFromD<Tag>>& recurrence, int degree, Vector x,
                               Vector y, Vector z, hn::TFromD<Tag>* HWY_RESTRICT out, std::ptrdiff_t stride) {
  const Vector square = hn::MulAdd(x, x, hn::MulAdd(y, y, z * z));
  // The real and imaginary parts of (x + iy)^m.
  Vector cosine = hn::Set(tag, 1);
  Vector sine = hn::Zero(tag);
  HWY_UNROLL(Unroll)
  for (int m = 0; m <= degree; ++m) {
    Vector before = hn::Zero(tag);
    Vector legendre = hn::Set(tag, recurrence.a[m][m]);
    HWY_UNROLL(Unroll)
    for (int l = m; l <= degree; ++l) {
      if (m > 0) hn::StoreU(legendre * sine, tag, out + (l * l + l - m) * stride);
      hn::StoreU(legendre * cosine, tag, out + (l * l + l + m) * stride);
      Vector next = hn::Set(tag, recurrence.a[l + 1][m]) * z * legendre;
      if (l > m) next = hn::NegMulAdd(hn::Set(tag, recurrence.b[l + 1][m]) * square, before, next);
      before = legendre;
      legendre = next;
    }
    const Vector turned = hn::MulSub(cosine, x, sine * y);
    sine = hn::MulAdd(sine, x, cosine * y);
    cosine = turned;
  }
}

/// The same in the plane: a constant, then the imaginary and real parts of each (x + iy)^m. They are orthonormal on the
/// unit circle.
template <class Tag, class Vector = hn::Vec<Tag>>
HWY_INLINE void circularHarmonics(Tag tag, int degree, Vector x, Vector y, hn::TFromD<Tag>* HWY_RESTRICT out,
                                  std::ptrdiff_t stride) {
  using Scalar = hn::TFromD<Tag>;
  hn::StoreU(hn::Set(tag, std::numbers::inv_sqrtpi_v<Scalar> / std::numbers::sqrt2_v<Scalar>), tag, out);
  Vector cosine = hn::Set(tag, std::numbers::inv_sqrtpi_v<Scalar>);
  Vector sine = hn::Zero(tag);
  for (std::ptrdiff_t m = 1; m <= degree; ++m) {
    const Vector turned = hn::MulSub(cosine, x, sine * y);
    sine = hn::MulAdd(sine, x, cosine * y);
    cosine = turned;
    hn::StoreU(sine, tag, out + (2 * m - 1) * stride);
    hn::StoreU(cosine, tag, out + 2 * m * stride);
  }
}

}  // namespace fourtran::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
