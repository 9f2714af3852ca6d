#include "model/base/exponential.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/base/exponential.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/contrib/algo/transform-inl.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fourtran::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void exponentiate(float* values, std::size_t count) {
  hn::Transform(hn::ScalableTag<float>(), values, count,
                [](auto tag, auto value) HWY_ATTR { return hn::Exp(tag, hn::Max(value, hn::Set(tag, -40))); });
}

}  // namespace fourtran::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fourtran {

HWY_EXPORT(exponentiate);

Eigen::ArrayXf flooredExp(Eigen::ArrayXf values) {
  HWY_DYNAMIC_DISPATCH(exponentiate)(values.data(), values.size());
  return values;
}

}  // namespace fourtran
#endif
