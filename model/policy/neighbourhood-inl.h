// Compiled once for each Highway target, hence the toggling guard.
#if defined(FOURTRAN_NEIGHBOURHOOD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOURTRAN_NEIGHBOURHOOD_INL_H
#undef FOURTRAN_NEIGHBOURHOOD_INL_H
#else
#define FOURTRAN_NEIGHBOURHOOD_INL_H
#endif

#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>

#include <algorithm>

#include "model/group/harmonics-inl.h"
#include "model/policy/moment_operator.h"

HWY_BEFORE_NAMESPACE();
namespace fourtran::HWY_NAMESPACE {

/// The sites around one query at a time, and the basis functions at them. Sites are sorted by knot interval: all those
/// of one interval touch the same three shells, so their sums can stay in registers.
class Neighbourhood {
 public:
  static constexpr std::ptrdiff_t kTile = 64;
  static constexpr int kOverlap = 3;
  /// Harmonics are padded with zeros to a multiple of this, and a run may be read this far past its end.
  static constexpr int kUnroll = 4;

  /// Sites of one interval, which touch shells `firstShell` to `firstShell + 2`.
  struct Run {
    int firstShell;
    int count;
    const int* sites;
    /// [harmonic][site] and [shell][site], with rows kTile apart.
    const float* harmonics;
    const float* shellWeights;
  };

  Neighbourhood(const MomentBasis& basis, const Sites& sites)
      : basis_(basis),
        sites_(sites),
        planar_(basis.group->isPlanar()),
        perKnot_(static_cast<float>(1 / basis.knotSpacing())),
        harmonicRows_(static_cast<int>(hwy::RoundUpTo(basis.harmonics(), kUnroll))),
        nearBlocks_(sites.blockBounds.cols() + kLanes),
        found_(sites.coordinates.cols() + kLanes),
        intervals_(found_.size()),
        sorted_(found_.size()),
        ends_(basis.shells),
        harmonics_((harmonicRows_ + 1) * kTile),
        shellWeights_((kOverlap + 1) * kTile) {}

  int harmonicRows() const { return harmonicRows_; }

  template <class Visit>
  HWY_INLINE void forEachRun(const Point& query, Visit& visit) {
    for (int axis = 0; axis < 3; ++axis) query_[axis] = static_cast<float>(query[axis] - sites_.origin[axis]);
    const int count = sortByInterval(findSites(findBlocks()));
    int interval = 0;
    for (int tile = 0; tile < count; tile += kTile) {
      const int tileEnd = std::min(count, tile + int{kTile});
      evaluateTile(tile, tileEnd);
      for (int start = tile; start < tileEnd;) {
        while (ends_[interval] <= start) ++interval;
        const int end = std::min(ends_[interval], tileEnd);
        visit(Run{interval, end - start, &sorted_[start], &harmonics_[start - tile], &shellWeights_[start - tile]});
        start = end;
      }
    }
  }

 private:
  using Floats = hn::ScalableTag<float>;
  using Integers = hn::RebindToSigned<Floats>;
  using Vector = hn::Vec<Floats>;
  static constexpr Floats kFloats{};
  static constexpr Integers kIntegers{};
  static constexpr int kLanes = hn::MaxLanes(kFloats);

  HWY_INLINE static Vector all(double value) { return hn::Set(kFloats, static_cast<float>(value)); }

  /// ρ in knots from the softening, where the first shell starts.
  HWY_INLINE Vector knotsOf(Vector rho) const { return (rho - all(basis_.softening)) * hn::Set(kFloats, perKnot_); }

  int findBlocks() {
    const Vector radiusSquared = all(basis_.radius * basis_.radius);
    int count = 0;
    for (int block = 0; block < sites_.blockBounds.cols(); block += kLanes) {
      Vector square = hn::Zero(kFloats);
      for (int axis = 0; axis < 3; ++axis) {
        const Vector at = hn::Set(kFloats, query_[axis]);
        const Vector below = hn::LoadU(kFloats, &sites_.blockBounds(axis, block)) - at;
        const Vector above = at - hn::LoadU(kFloats, &sites_.blockBounds(3 + axis, block));
        const Vector outside = hn::ZeroIfNegative(hn::Max(below, above));
        square = hn::MulAdd(outside, outside, square);
      }
      const auto near = hn::RebindMask(kIntegers, square < radiusSquared);
      count += static_cast<int>(hn::CompressStore(hn::Iota(kIntegers, block), near, kIntegers, &nearBlocks_[count]));
    }
    return count;
  }

  int findSites(int blocks) {
    const Vector softSquared = all(basis_.softening * basis_.softening);
    const Vector shells = all(basis_.shells);
    int count = 0;
    for (int block = 0; block < blocks; ++block) {
      const int first = nearBlocks_[block] * Sites::kBlock;
      for (int site = first; site < first + Sites::kBlock; site += kLanes) {
        Vector square = softSquared;
        for (int axis = 0; axis < 3; ++axis) {
          const Vector offset = hn::LoadU(kFloats, &sites_.coordinates(axis, site)) - hn::Set(kFloats, query_[axis]);
          square = hn::MulAdd(offset, offset, square);
        }
        const Vector knots = knotsOf(hn::Sqrt(square));
        const auto inside = hn::RebindMask(kIntegers, knots < shells);
        hn::CompressStore(hn::ConvertTo(kIntegers, knots), inside, kIntegers, &intervals_[count]);
        count += static_cast<int>(hn::CompressStore(hn::Iota(kIntegers, site), inside, kIntegers, &found_[count]));
      }
    }
    return count;
  }

  int sortByInterval(int count) {
    hn::StoreU(hn::Set(kIntegers, -1), kIntegers, &intervals_[count]);
    int written = 0;
    for (int interval = 0; interval < basis_.shells; ++interval) {
      for (int index = 0; index < count; index += kLanes) {
        const auto matches = hn::LoadU(kIntegers, &intervals_[index]) == hn::Set(kIntegers, interval);
        written += static_cast<int>(
            hn::CompressStore(hn::LoadU(kIntegers, &found_[index]), matches, kIntegers, &sorted_[written]));
      }
      ends_[interval] = written;
    }
    // The last vector of a tile reads these, so they must be real sites.
    hn::StoreU(hn::Zero(kIntegers), kIntegers, &sorted_[written]);
    return written;
  }

  void evaluateTile(int begin, int end) {
    HWY_ALIGN float offsets[3][kTile];
    HWY_ALIGN float starts[kTile];
    const int padded = static_cast<int>(hwy::RoundUpTo(end - begin, kLanes));
    const int* sites = &sorted_[begin];
    for (int axis = 0; axis < 3; ++axis) {
      const float* row = &sites_.coordinates(axis, 0);
      for (int slot = 0; slot < padded; ++slot) offsets[axis][slot] = row[sites[slot]];
    }
    for (int slot = 0; slot < padded; slot += kLanes) {
      // Counted from the sort, not rounded again, so that a site on a knot cannot land in two different intervals.
      Vector start = hn::Zero(kFloats);
      for (const int intervalEnd : ends_) {
        start = start + hn::IfThenElseZero(hn::Iota(kFloats, begin + slot) >= all(intervalEnd), all(1));
      }
      hn::Store(start, kFloats, starts + slot);
    }
    for (int slot = 0; slot < padded; slot += kLanes) {
      const Vector x = hn::Load(kFloats, offsets[0] + slot) - hn::Set(kFloats, query_[0]);
      const Vector y = hn::Load(kFloats, offsets[1] + slot) - hn::Set(kFloats, query_[1]);
      const Vector z = hn::Load(kFloats, offsets[2] + slot) - hn::Set(kFloats, query_[2]);
      const Vector rho =
          hn::Sqrt(hn::MulAdd(x, x, hn::MulAdd(y, y, hn::MulAdd(z, z, all(basis_.softening * basis_.softening)))));
      const Vector along = knotsOf(rho) - hn::Load(kFloats, starts + slot);
      const Vector falling = all(0.5) * (all(1) - along) * (all(1) - along);
      const Vector rising = all(0.5) * along * along;
      hn::Store(falling, kFloats, &shellWeights_[slot]);
      hn::Store(all(1) - falling - rising, kFloats, &shellWeights_[kTile + slot]);
      hn::Store(rising, kFloats, &shellWeights_[2 * kTile + slot]);
      const Vector inverse = all(1) / rho;
      if (planar_) {
        circularHarmonics(kFloats, basis_.degree, x * inverse, y * inverse, &harmonics_[slot], kTile);
      } else {
        solidHarmonics(kFloats, recurrence_, basis_.degree, x * inverse, y * inverse, z * inverse, &harmonics_[slot],
                       kTile);
      }
    }
  }

  const MomentBasis basis_;
  const Sites& sites_;
  const LegendreRecurrence<float>& recurrence_ = legendreRecurrence<float>();
  const bool planar_;
  const float perKnot_;
  const int harmonicRows_;
  float query_[3] = {};
  std::vector<int> nearBlocks_;
  std::vector<int> found_;
  std::vector<int> intervals_;
  std::vector<int> sorted_;
  std::vector<int> ends_;
  hwy::AlignedVector<float> harmonics_;
  hwy::AlignedVector<float> shellWeights_;
};

}  // namespace fourtran::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
