#include "model/group/wigner.h"

#include <hwy/aligned_allocator.h>

#include <numbers>
#include <stdexcept>

#include "model/base/parallel.h"
#include "model/group/harmonics.h"
#include "model/group/wigner_recurrence.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/group/wigner.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fourtran::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Fills degrees 2 and up of `entries`, which holds one rotation in each lane.
template <class Scalar>
void raiseDegree(int degree, Scalar* entries) {
  const hn::ScalableTag<Scalar> tag;
  const std::ptrdiff_t lanes = hn::Lanes(tag);
  Scalar* out = entries + wignerOffset(2) * lanes;
  for (int l = 2; l <= degree; ++l) {
    const WignerRecurrence& recurrence = wignerRecurrence(l);
    const WignerRecurrence::Term* terms = recurrence.terms.data();
    int next = 0;
    for (const int end : recurrence.ends) {
      auto sum = hn::Zero(tag);
      for (; next < end; ++next) {
        const auto& term = terms[next];
        const auto product =
            hn::Load(tag, entries + term.first * lanes) * hn::Load(tag, entries + term.previous * lanes);
        sum = hn::MulAdd(hn::Set(tag, static_cast<Scalar>(term.weight)), product, sum);
      }
      hn::Store(sum, tag, out);
      out += lanes;
    }
  }
}

template <class Scalar>
void wignerRows(Rotations rotations, int degree, Scalar* rows) {
  const std::ptrdiff_t lanes = hn::Lanes(hn::ScalableTag<Scalar>());
  const int width = wignerCount(degree);
  hwy::AlignedVector<Scalar> entries(wignerCount(std::max(degree, 1)) * lanes, 1);
  for (std::ptrdiff_t start = 0; start < std::ssize(rotations); start += lanes) {
    const std::ptrdiff_t filled = std::min(lanes, std::ssize(rotations) - start);
    for (int lane = 0; lane < filled; ++lane) {
      for (int entry = 0; entry < 9; ++entry) {
        // Degree 1 is the rotation itself, with its axes ordered (y, z, x).
        const double value = rotations[start + lane]((entry / 3 + 1) % 3, (entry + 1) % 3);
        entries[(1 + entry) * lanes + lane] = static_cast<Scalar>(std::numbers::sqrt3 * value);
      }
    }
    raiseDegree(degree, entries.data());
    for (int lane = 0; lane < filled; ++lane) {
      Scalar* row = rows + (start + lane) * width;
      for (int entry = 0; entry < width; ++entry) row[entry] = entries[entry * lanes + lane];
    }
  }
}

}  // namespace fourtran::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fourtran {

template <class Scalar>
Rows<Scalar> wignerTable(Rotations rotations, int degree) {
  if (degree < 0 || degree > kMaxDegree) throw std::out_of_range("Wigner-D degree");
  Rows<Scalar> table(countOf(rotations), wignerCount(degree));
  parallelChunks(countOf(rotations), 256, [&](int begin, int end) {
    HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(wignerRows<Scalar>)(rotations.subspan(begin, end - begin), degree,
                                                          table.row(begin).data());
  });
  return table;
}

template Rows<float> wignerTable(Rotations, int);
template Rows<double> wignerTable(Rotations, int);

std::vector<Rows<double>> wignerMatrices(const Rotation& rotation, int degree) {
  const Rows<double> row = wignerTable<double>({&rotation, 1}, degree);
  std::vector<Rows<double>> matrices;
  for (int l = 0; l <= degree; ++l) {
    const int side = 2 * l + 1;
    matrices.emplace_back(Rows<double>::Map(row.data() + wignerOffset(l), side, side) / std::sqrt(side));
  }
  return matrices;
}

}  // namespace fourtran
#endif
