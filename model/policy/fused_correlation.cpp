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

/// To a multiple of the widest vector.
static constexpr std::ptrdiff_t paddedToVectors(std::ptrdiff_t floats) {
  return (floats + 15) / 16 * 16;
}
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

/// The products of one vector of queries at a time, one query in each lane. `Degree` is the basis's, in space, or else
/// zero, and then none of the loops over harmonics unroll.
template <int Degree>
class Products {
 public:
  Products(const FusedCorrelation::Operands& operands, const MomentBasis& basis)
      : operands_(operands),
        sites_(*operands.sites),
        planar_(basis.group->isPlanar()),
        degree_(basis.degree),
        harmonicCount_(basis.harmonics()),
        shells_(basis.shells),
        radius_(static_cast<float>(basis.radius)),
        softening_(static_cast<float>(basis.softening)),
        perKnot_(static_cast<float>(1 / basis.knotSpacing())),
        applied_(operands.blocks.size()),
        near_(shells_ + 1),
        harmonics_(hwy::AllocateAligned<float>(tile() * siteStride())),
        values_(hwy::AllocateAligned<float>(tile() * siteStride())),
        shellWeights_(tile() * kLanes * shells_) {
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
    // In the order of how many shells they touch, so that the loops over those seldom change their length.
    int waiting = 0;
    for (int shells = 1; shells <= shells_; ++shells) {
      for (std::span<const Near> left = near_[shells]; !left.empty();) {
        const int count = std::min(countOf(left), tile() - waiting);
        evaluate(left.first(count), shells, waiting);
        left = left.subspan(count);
        waiting += count;
        if (waiting == tile()) multiply(std::exchange(waiting, 0));
      }
      near_[shells].clear();
    }
    multiply(waiting);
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

  struct Near {
    int site;
    /// Of those that it touches for any of the queries.
    int firstShell;
    /// The kernel's, from that shell on.
    const float* values;
  };

  std::ptrdiff_t harmonics() const { return Degree > 0 ? harmonicCount(Degree) : harmonicCount_; }
  std::ptrdiff_t shellStride() const { return paddedToVectors(harmonics()); }
  std::ptrdiff_t siteStride() const { return harmonics() * kLanes; }
  /// The sites whose harmonics and values fill half of the first cache.
  int tile() const { return std::clamp(static_cast<int>(2048 / siteStride()), 8, kLongestTile); }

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
    if (applied_[block] == nullptr) {
      auto& [once, values] = operands_.blocks[block];
      std::call_once(once, [&]() HWY_ATTR { values = applyKernel(block); });
      applied_[block] = values.get();
    }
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
        near_[ends[lane] - begins[lane]].push_back(
            {site, begins[lane], applied_[block] + (site % Sites::kBlock * shells_ + begins[lane]) * shellStride()});
      }
    }
  }

  hwy::AlignedFreeUniquePtr<float[]> applyKernel(int block) const {
    const Rows<float>& kernel = operands_.kernel;
    auto values = hwy::AllocateAligned<float>(kernel.cols() * Sites::kBlock * shells_);
    const int firstSite = block * Sites::kBlock;
    for (int site = firstSite; site < std::min(firstSite + Sites::kBlock, countOf(sites_.points)); ++site) {
      for (int shell = 0; shell < shells_; ++shell) {
        for (std::ptrdiff_t first = 0; first < harmonics(); first += kLanes) {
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

  /// For `Count` of the harmonics.
  template <int Count>
  HWY_INLINE void sumShells(int shells, const float* HWY_RESTRICT weights, const float* HWY_RESTRICT shellValues,
                            float* HWY_RESTRICT out) const {
    Vector sums[Count];
    HWY_UNROLL(Count)
    for (int sum = 0; sum < Count; ++sum) sums[sum] = hn::Load(kTag, weights) * all(shellValues[sum]);
    for (int shell = 1; shell < shells; ++shell) {
      const Vector weight = hn::Load(kTag, weights + shell * kLanes);
      HWY_UNROLL(Count)
      for (int sum = 0; sum < Count; ++sum)
        sums[sum] = hn::MulAdd(weight, all(shellValues[shell * shellStride() + sum]), sums[sum]);
    }
    HWY_UNROLL(Count)
    for (int sum = 0; sum < Count; ++sum) hn::Store(sums[sum], kTag, out + sum * kLanes);
  }

  /// Fills the tile from `slot` on. Each step is taken for all the sites, so that their long chains overlap.
  void evaluate(std::span<const Near> sites, int shells, std::ptrdiff_t slot) {
    HWY_ALIGN float directions[kLongestTile][3][kLanes];
    HWY_ALIGN float knots[kLongestTile][kLanes];
    for (int index = 0; const Near& near : sites) {
      hwy::Prefetch(near.values);
      Vector offsets[3];
      Vector square = all(softening_ * softening_);
      HWY_UNROLL(3)
      for (int axis = 0; axis < 3; ++axis) {
        offsets[axis] = all(sites_.coordinates(axis, near.site)) - hn::Load(kTag, queries_[axis]);
        square = hn::MulAdd(offsets[axis], offsets[axis], square);
      }
      const Vector rho = hn::Sqrt(square);
      const Vector inverse = all(1) / rho;
      HWY_UNROLL(3)
      for (int axis = 0; axis < 3; ++axis) hn::Store(offsets[axis] * inverse, kTag, directions[index][axis]);
      hn::Store(knotsOf(rho) - all(static_cast<float>(near.firstShell) - 0.5F), kTag, knots[index++]);
    }
    for (int shell = 0; shell < shells; ++shell) {
      // The quadratic B-spline, as the difference of two parabolas that are cut off at zero.
      for (int index = 0; index < countOf(sites); ++index) {
        const Vector away = hn::Abs(hn::Load(kTag, knots[index]) - all(static_cast<float>(shell)));
        const Vector outer = all(1.5F) - hn::Min(away, all(1.5F));
        const Vector inner = all(0.5F) - hn::Min(away, all(0.5F));
        hn::Store(hn::NegMulAdd(all(1.5F) * inner, inner, all(0.5F) * outer * outer), kTag,
                  &shellWeights_[(index * shells + shell) * kLanes]);
      }
    }
    const float* weights = shellWeights_.data();
    for (int index = 0; index < countOf(sites); ++index, ++slot, weights += shells * kLanes) {
      const auto along = [&](int axis) HWY_ATTR { return hn::Load(kTag, directions[index][axis]); };
      float* out = &harmonics_[slot * siteStride()];
      if (Degree == 0 && planar_) {
        circularHarmonics(kTag, degree_, along(0), along(1), out, kLanes);
      } else {
        solidHarmonics<Degree + 1>(kTag, recurrence_, Degree > 0 ? Degree : degree_, along(0), along(1), along(2), out,
                                   kLanes);
      }
      out = &values_[slot * siteStride()];
      std::ptrdiff_t first = 0;
      for (; first + kAtOnce <= harmonics(); first += kAtOnce)
        sumShells<kAtOnce>(shells, weights, sites[index].values + first, out + first * kLanes);
      for (; first < harmonics(); ++first)
        sumShells<1>(shells, weights, sites[index].values + first, out + first * kLanes);
    }
  }

  void multiply(int sites) {
    for (const Piece& piece : pieces_) {
      piece.add(&harmonics_[piece.row * kLanes], &values_[piece.column * kLanes], siteStride(), sites,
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
  const int harmonicCount_;
  const int shells_;
  const float radius_;
  const float softening_;
  const float perKnot_;
  std::vector<Piece> pieces_;
  /// By block; null until it is met.
  std::vector<const float*> applied_;
  /// By how many shells they touch.
  std::vector<std::vector<Near>> near_;
  /// [slot][harmonic][lane]
  hwy::AlignedFreeUniquePtr<float[]> harmonics_;
  hwy::AlignedFreeUniquePtr<float[]> values_;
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

template <int Degree>
void sumProductsOf(const FusedCorrelation::Operands& operands, Points queries, std::span<const int> bricks,
                   Rows<float>& out) {
  const MomentBasis& basis = operands.basis;
  Products<Degree> products(operands, basis);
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

/// Each degree's block of products, row by row, for each query. The degrees that `train` gives are compiled in.
void sumProducts(const FusedCorrelation::Operands& operands, Points queries, std::span<const int> bricks,
                 Rows<float>& out) {
  const int degree = operands.basis.group->isPlanar() ? 0 : operands.basis.degree;
  (degree == 3   ? sumProductsOf<3>
   : degree == 6 ? sumProductsOf<6>
   : degree == 8 ? sumProductsOf<8>
                 : sumProductsOf<0>)(operands, queries, bricks, out);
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
  Rows<float> scaled = Rows<float>::Zero(basis.width(), paddedToVectors(basis.harmonics()));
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
