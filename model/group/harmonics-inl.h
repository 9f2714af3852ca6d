// Compiled once for each Highway target, hence the toggling guard.
#if defined(FOURTRAN_HARMONICS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOURTRAN_HARMONICS_INL_H
#undef FOURTRAN_HARMONICS_INL_H
#else
#define FOURTRAN_HARMONICS_INL_H
#endif

#include <hwy/highway.h>

#include "model/group/harmonics.h"

HWY_BEFORE_NAMESPACE();
namespace fourtran::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Real solid harmonics of one vector in each lane. Harmonic i is stored at `out + i * stride`.
template <class Tag, class Vector = hn::Vec<Tag>>
HWY_INLINE void solidHarmonics(Tag tag, const LegendreRecurrence& recurrence, int degree, Vector x, Vector y, Vector z,
                               hn::TFromD<Tag>* HWY_RESTRICT out, std::ptrdiff_t stride) {
  using Scalar = hn::TFromD<Tag>;
  const Vector square = hn::MulAdd(x, x, hn::MulAdd(y, y, z * z));
  // The real and imaginary parts of (x + iy)^m.
  Vector cosine = hn::Set(tag, 1);
  Vector sine = hn::Zero(tag);
  for (int m = 0; m <= degree; ++m) {
    Vector before = hn::Zero(tag);
    Vector legendre = hn::Set(tag, static_cast<Scalar>(recurrence.a[m][m]));
    for (int l = m; l <= degree; ++l) {
      hn::StoreU(legendre * sine, tag, out + (l * l + l - m) * stride);
      hn::StoreU(legendre * cosine, tag, out + (l * l + l + m) * stride);
      const Vector a = hn::Set(tag, static_cast<Scalar>(recurrence.a[l + 1][m]));
      const Vector b = hn::Set(tag, static_cast<Scalar>(recurrence.b[l + 1][m]));
      const Vector next = hn::MulSub(a * z, legendre, b * square * before);
      before = legendre;
      legendre = next;
    }
    const Vector turned = hn::MulSub(cosine, x, sine * y);
    sine = hn::MulAdd(sine, x, cosine * y);
    cosine = turned;
  }
}

}  // namespace fourtran::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
