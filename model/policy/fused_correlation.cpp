#include "model/policy/fused_correlation.h"

#include <hwy/aligned_allocator.h>
#include <hwy/cache_control.h>

#include <bit>
#include <mutex>

#ifndef FOURTRAN_FUSED_OPERANDS
#define FOURTRAN_FUSED_OPERANDS
struct fourtran::FusedCorrelation::Operands {
  /// The kernel summed over the channels of a block of sites, as [site][shell][harmonic], once it is needed.
  struct Applied {
    std::once_flag once;
    hwy::AlignedFreeUniquePtr<float[]> values;
  };

  MomentBasis basis;
  std::shared_ptr<const Sites> sites;
  Rows<float> features;
  /// [shell · channel, harmonic], with each degree's scale, and padded with zeros to whole vectors.
  Rows<float> kernel;
  mutable std::vector<Applied> blocks;
};
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/policy/fused_correlation.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

#include "model/group/harmonics-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fourtran::HWY_NAMESPACE {
namespace {

using Tag = hn::ScalableTag<float>;
using Vector = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr std::ptrdiff_t kLanes = hn::MaxLanes(kTag);
/// The kernel's values are summed over shells this many at a time.
constexpr std::ptrdiff_t kAtOnce = 8;

HWY_INLINE Vector all(float value) {
  return hn::Set(kTag, value);
}

/// Part of one degree's block: out[row][column] += Σ_sites harmonics[site][row] · values[site][column].
template <int Height, int Width>
void addProducts(const float* HWY_RESTRICT harmonics, const float* HWY_RESTRICT values, std::ptrdiff_t siteStride,
                 int sites, float* HWY_RESTRICT out, std::ptrdiff_t rowStride) {
  Vector sums[Height * Width];
  HWY_UNROLL(12)
  for (int sum = 0; sum < Height * Width; ++sum)
    sums[sum] = hn::Load(kTag, out + sum / Width * rowStride + sum % Width * kLanes);
  for (int site = 0; site < sites; ++site, harmonics += siteStride, values += siteStride) {
    HWY_UNROLL(12)
    for (int sum = 0; sum < Height * Width; ++sum) {
      const int row = sum % Height;
      const int column = sum / Height;
      sums[row * Width + column] = hn::MulAdd(hn::Load(kTag, harmonics + row * kLanes),
                                              hn::Load(kTag, values + column * kLanes), sums[row * Width + column]);
    }
  }
  HWY_UNROLL(12)
  for (int sum = 0; sum < Height * Width; ++sum)
    hn::Store(sums[sum], kTag, out + sum / Width * rowStride + sum % Width * kLanes);
}

/// The products of one vector of queries at a time, one query in each lane.
class Products {
 public:
  Products(const FusedCorrelation::Operands& operands, const MomentBasis& basis)
      : operands_(operands),
        sites_(*operands.sites),
        planar_(basis.group->isPlanar()),
        degree_(basis.degree),
        shells_(basis.shells),
        radius_(static_cast<float>(basis.radius)),
        softening_(static_cast<float>(basis.softening)),
        perKnot_(static_cast<float>(1 / basis.knotSpacing())),
        padded_(static_cast<std::ptrdiff_t>(hwy::RoundUpTo(basis.harmonics(), std::max(kAtOnce, kLanes)))),
        siteStride_(padded_ * kLanes),
        // Half of the first cache.
        tile_(std::clamp(static_cast<int>(2048 / siteStride_), 8, kLongestTile)),
        harmonics_(tile_ * siteStride_),
        values_(tile_ * siteStride_),
        shellWeights_(tile_ * kLanes * shells_) {
    int size = 0;
    for (int l = 0; l <= degree_; ++l) {
      const int first = basis.group->harmonicCount(l - 1);
      const int side = basis.group->harmonicCount(l) - first;
      divideBlock(first, side, size);
      size += side * side;
    }
    sums_.resize(size * kLanes);
  }

  /// [product][lane]. There are from one to kLanes queries.
  const hwy::AlignedVector<float>& of(Points queries) {
    for (int axis = 0; axis < 3; ++axis) {
      for (std::ptrdiff_t lane = 0; lane < kLanes; ++lane)
        queries_[axis][lane] =
            static_cast<float>((queries[std::min(lane, std::ssize(queries) - 1)] - sites_.origin)[axis]);
      low_[axis] = hn::ReduceMin(kTag, hn::Load(kTag, queries_[axis]));
      high_[axis] = hn::ReduceMax(kTag, hn::Load(kTag, queries_[axis]));
    }
    std::ranges::fill(sums_, 0.0F);
    for (std::ptrdiff_t block = 0; block < sites_.blockBounds.cols(); block += kLanes) {
      const auto bound = [&](int row) HWY_ATTR { return hn::LoadU(kTag, &sites_.blockBounds(row, block)); };
      Vector square = hn::Zero(kTag);
      for (int axis = 0; axis < 3; ++axis) square = plusGap(square, bound(axis), bound(3 + axis), axis);
      for (auto near = hn::BitsFromMask(kTag, square < all(radius_ * radius_)); near != 0; near &= near - 1)
        takeBlock(static_cast<int>(block) + std::countr_zero(near));
    }
    flush();
    return sums_;
  }

 private:
  static constexpr int kLongestTile = 32;

  struct Piece {
    decltype(&addProducts<1, 1>) add;
    std::ptrdiff_t row;
    std::ptrdiff_t column;
    std::ptrdiff_t out;
    std::ptrdiff_t side;
  };

  /// A site, and the shells that it touches for any of the queries.
  struct Near {
    int site;
    int firstShell;
    int shells;
    /// The kernel's, from the first of those on.
    const float* values;
  };

  /// Into pieces that fit the registers, as even as can be.
  void divideBlock(int first, int side, int out) {
    constexpr std::array kAdds{std::array{addProducts<1, 1>, addProducts<1, 2>, addProducts<1, 3>, addProducts<1, 4>},
                               std::array{addProducts<2, 1>, addProducts<2, 2>, addProducts<2, 3>, addProducts<2, 4>},
                               std::array{addProducts<3, 1>, addProducts<3, 2>, addProducts<3, 3>, addProducts<3, 4>}};
    const int down = hwy::DivCeil(side, 3);
    const int across = hwy::DivCeil(side, 4);
    for (int piece = 0; piece < down * across; ++piece) {
      const int row = piece / across * side / down;
      const int column = piece % across * side / across;
      const int height = (piece / across + 1) * side / down - row;
      const int width = (piece % across + 1) * side / across - column;
      pieces_.push_back(
          {kAdds.at(height - 1).at(width - 1), first + row, first + column, out + row * side + column, side});
    }
  }

  /// Adds the square of the gap, along one axis, between the queries' box and the boxes from `low` to `high`.
  HWY_INLINE Vector plusGap(Vector square, Vector low, Vector high, int axis) const {
    const Vector gap = hn::ZeroIfNegative(hn::Max(low - all(high_[axis]), all(low_[axis]) - high));
    return hn::MulAdd(gap, gap, square);
  }

  HWY_INLINE Vector knotsOf(Vector rho) const { return (rho - all(softening_)) * all(perKnot_); }

  void takeBlock(int block) {
    constexpr hn::RebindToSigned<Tag> kIntegers;
    auto& [once, applied] = operands_.blocks[block];
    std::call_once(once, [&]() HWY_ATTR { applied = applyKernel(block); });
    for (int first = block * Sites::kBlock; first < (block + 1) * Sites::kBlock; first += kLanes) {
      Vector nearest = all(softening_ * softening_);
      Vector farthest = nearest;
      for (int axis = 0; axis < 3; ++axis) {
        const Vector at = hn::LoadU(kTag, &sites_.coordinates(axis, first));
        const Vector far = hn::Max(at - all(low_[axis]), all(high_[axis]) - at);
        nearest = plusGap(nearest, at, at, axis);
        farthest = hn::MulAdd(far, far, farthest);
      }
      const Vector last = all(static_cast<float>(shells_));
      nearest = knotsOf(hn::Sqrt(nearest));
      HWY_ALIGN int begins[kLanes];
      HWY_ALIGN int ends[kLanes];
      hn::Store(hn::ConvertTo(kIntegers, nearest), kIntegers, begins);
      hn::Store(hn::ConvertTo(kIntegers, hn::Min(knotsOf(hn::Sqrt(farthest)) + all(3), last)), kIntegers, ends);
      for (auto near = hn::BitsFromMask(kTag, nearest < last); near != 0; near &= near - 1) {
        const int lane = std::countr_zero(near);
        const int site = first + lane;
        near_[count_] = {site, begins[lane], ends[lane] - begins[lane],
                         &applied[(site % Sites::kBlock * shells_ + begins[lane]) * operands_.kernel.cols()]};
        if (++count_ == tile_) flush();
      }
    }
  }

  hwy::AlignedFreeUniquePtr<float[]> applyKernel(int block) const {
    const Rows<float>& kernel = operands_.kernel;
    auto values = hwy::AllocateAligned<float>(kernel.cols() * Sites::kBlock * shells_);
    const int firstSite = block * Sites::kBlock;
    for (int site = firstSite; site < std::min(firstSite + Sites::kBlock, countOf(sites_.points)); ++site) {
      for (int shell = 0; shell < shells_; ++shell) {
        for (std::ptrdiff_t first = 0; first < padded_; first += kLanes) {
          Vector sum = hn::Zero(kTag);
          HWY_UNROLL(8)
          for (int channel = 0; channel < kChannels; ++channel) {
            sum = hn::MulAdd(all(operands_.features(site, channel)),
                             hn::LoadU(kTag, &kernel(shell * kChannels + channel, first)), sum);
          }
          hn::Store(sum, kTag, &values[((site - firstSite) * shells_ + shell) * kernel.cols() + first]);
        }
      }
    }
    return values;
  }

  HWY_INLINE void sumShells(int shells, const float* HWY_RESTRICT weights, const float* HWY_RESTRICT shellValues,
                            float* HWY_RESTRICT out) const {
    const std::ptrdiff_t stride = operands_.kernel.cols();
    for (std::ptrdiff_t first = 0; first < padded_; first += kAtOnce) {
      Vector sums[kAtOnce];
      HWY_UNROLL(8)
      for (int sum = 0; sum < kAtOnce; ++sum) sums[sum] = hn::Load(kTag, weights) * all(shellValues[first + sum]);
      for (int shell = 1; shell < shells; ++shell) {
        const Vector weight = hn::Load(kTag, weights + shell * kLanes);
        HWY_UNROLL(8)
        for (int sum = 0; sum < kAtOnce; ++sum)
          sums[sum] = hn::MulAdd(weight, all(shellValues[shell * stride + first + sum]), sums[sum]);
      }
      HWY_UNROLL(8)
      for (int sum = 0; sum < kAtOnce; ++sum) hn::Store(sums[sum], kTag, out + (first + sum) * kLanes);
    }
  }

  /// Each step is taken for all the waiting sites, so that their long chains overlap.
  void flush() {
    const int count = std::exchange(count_, 0);
    HWY_ALIGN float offsets[kLongestTile][4][kLanes];
    for (int slot = 0; slot < count; ++slot) {
      const auto offset = [&](int axis) HWY_ATTR {
        return all(sites_.coordinates(axis, near_[slot].site)) - hn::Load(kTag, queries_[axis]);
      };
      const Vector rho = hn::Sqrt(
          hn::MulAdd(offset(0), offset(0),
                     hn::MulAdd(offset(1), offset(1), hn::MulAdd(offset(2), offset(2), all(softening_ * softening_)))));
      const Vector inverse = all(1) / rho;
      HWY_UNROLL(3)
      for (int axis = 0; axis < 3; ++axis) hn::Store(offset(axis) * inverse, kTag, offsets[slot][axis]);
      hn::Store(knotsOf(rho), kTag, offsets[slot][3]);
    }
    for (int slot = 0; slot < count; ++slot) {
      const auto along = [&](int axis) HWY_ATTR { return hn::Load(kTag, offsets[slot][axis]); };
      float* out = &harmonics_[slot * siteStride_];
      if (planar_) {
        circularHarmonics(kTag, degree_, along(0), along(1), out, kLanes);
      } else if (degree_ == 3) {
        // The usual coarse degree, for which the loops unroll.
        solidHarmonics(kTag, recurrence_, 3, along(0), along(1), along(2), out, kLanes);
      } else {
        solidHarmonics(kTag, recurrence_, degree_, along(0), along(1), along(2), out, kLanes);
      }
    }
    for (int slot = 0; slot < count; ++slot) {
      const Near& near = near_[slot];
      hwy::Prefetch(near.values);
      Vector fromMiddle = hn::Load(kTag, offsets[slot][3]) - all(static_cast<float>(near.firstShell) - 0.5F);
      for (int shell = 0; shell < near.shells; ++shell, fromMiddle = fromMiddle - all(1)) {
        const Vector outer = hn::Max(all(1.5F) - hn::Abs(fromMiddle), hn::Zero(kTag));
        const Vector inner = hn::Max(outer - all(1), hn::Zero(kTag));
        hn::Store(hn::NegMulAdd(all(1.5F) * inner, inner, all(0.5F) * outer * outer), kTag,
                  &shellWeights_[(slot * shells_ + shell) * kLanes]);
      }
    }
    for (int slot = 0; slot < count; ++slot) {
      sumShells(near_[slot].shells, &shellWeights_[slot * kLanes * shells_], near_[slot].values,
                &values_[slot * siteStride_]);
    }
    for (const Piece& piece : pieces_) {
      piece.add(&harmonics_[piece.row * kLanes], &values_[piece.column * kLanes], siteStride_, count,
                &sums_[piece.out * kLanes], piece.side * kLanes);
    }
  }

  HWY_ALIGN float queries_[3][kLanes] = {};
  float low_[3] = {};
  float high_[3] = {};
  const FusedCorrelation::Operands& operands_;
  const Sites& sites_;
  const LegendreRecurrence<float>& recurrence_ = legendreRecurrence<float>();
  const bool planar_;
  const int degree_;
  const int shells_;
  const float radius_;
  const float softening_;
  const float perKnot_;
  const std::ptrdiff_t padded_;
  const std::ptrdiff_t siteStride_;
  const int tile_;
  std::vector<Piece> pieces_;
  std::array<Near, kLongestTile> near_{};
  int count_ = 0;
  hwy::AlignedVector<float> harmonics_;
  hwy::AlignedVector<float> values_;
  hwy::AlignedVector<float> shellWeights_;
  hwy::AlignedVector<float> sums_;
};

/// As many whole bricks as fit a vector, unless they are so far apart that they share few sites.
std::ptrdiff_t groupAt(Points queries, std::span<const int> bricks, double radius) {
  std::ptrdiff_t whole = 0;
  for (std::ptrdiff_t end = 1; end <= kLanes; ++end) {
    if (end == std::ssize(queries)) return end;
    if (bricks[end] == bricks[end - 1]) continue;
    whole = end;
    if ((queries[end] - queries[0]).norm() > 0.6 * radius) break;
  }
  return whole > 0 ? whole : kLanes;
}

/// Each degree's block of products, row by row, for each query.
void sumProducts(const FusedCorrelation::Operands& operands, Points queries, std::span<const int> bricks,
                 Rows<float>& out) {
  const MomentBasis& basis = operands.basis;
  Products products(operands, basis);
  for (std::ptrdiff_t first = 0, count = 0; first < std::ssize(queries); first += count) {
    count = groupAt(queries.subspan(first), bricks.subspan(first), basis.radius);
    const hwy::AlignedVector<float>& sums = products.of(queries.subspan(first, count));
    const std::ptrdiff_t width = std::ssize(sums) / kLanes;
    for (std::ptrdiff_t lane = 0; lane < count; ++lane) {
      float* row = &out(first + lane, 0);
      for (std::ptrdiff_t entry = 0; entry < width; ++entry) row[entry] = sums[entry * kLanes + lane];
    }
  }
}

}  // namespace
}  // namespace fourtran::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fourtran {
namespace {

HWY_EXPORT(sumProducts);

}  // namespace

FusedCorrelation::FusedCorrelation(const MomentBasis& basis, std::shared_ptr<const Sites> sites, Rows<float> features,
                                   const Rows<float>& kernel) {
  Rows<float> scaled =
      Rows<float>::Zero(basis.width(), static_cast<Eigen::Index>(hwy::RoundUpTo(basis.harmonics(), 16)));
  for (int l = 0; l <= basis.degree; ++l) {
    const int first = basis.group->harmonicCount(l - 1);
    const int side = basis.group->harmonicCount(l) - first;
    scaled.middleCols(first, side) = kernel.middleRows(first, side).transpose() / std::sqrt(side);
  }
  std::vector<Operands::Applied> blocks(sites->blockBounds.cols());
  operands_ = std::make_shared<const Operands>(basis, std::move(sites), std::move(features), std::move(scaled),
                                               std::move(blocks));
}

Rows<float> FusedCorrelation::coefficients(Points queries, std::span<const int> bricks) const {
  const MomentBasis& basis = operands_->basis;
  const int count = basis.group->coefficientCount(basis.degree);
  const bool planar = basis.group->isPlanar();
  Rows<float> products(queries.size(), planar ? 2 * count - 1 : count);
  HWY_DYNAMIC_DISPATCH(sumProducts)(*operands_, queries, bricks, products);
  if (!planar) return products;
  // A block is sine and cosine by sine and cosine, and a turn sees only two combinations of the four.
  Rows<float> waves(queries.size(), count);
  waves.col(0) = products.col(0);
  for (Eigen::Index m = 0; m < basis.degree; ++m) {
    waves.col(1 + 2 * m) = products.col(2 + 4 * m) - products.col(3 + 4 * m);
    waves.col(2 + 2 * m) = products.col(1 + 4 * m) + products.col(4 + 4 * m);
  }
  return waves;
}

}  // namespace fourtran
#endif
