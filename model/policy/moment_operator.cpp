#include "model/policy/moment_operator.h"

#include "model/base/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/policy/moment_operator.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "model/policy/neighbourhood-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fourtran::HWY_NAMESPACE {
namespace {

using Channels = hn::CappedTag<float, kChannels>;
using Vector = hn::Vec<Channels>;
using Run = Neighbourhood::Run;
constexpr Channels kTag;
constexpr std::ptrdiff_t kLanes = hn::MaxLanes(kTag);
constexpr std::ptrdiff_t kStride = kChannels;
constexpr std::ptrdiff_t kTile = Neighbourhood::kTile;
constexpr int kOverlap = Neighbourhood::kOverlap;
constexpr int kUnroll = Neighbourhood::kUnroll;

/// One query's moments, with room for the shells beyond the last that the outer intervals touch.
struct PaddedMoments {
  PaddedMoments(const MomentBasis& basis, int harmonicRows)
      : rows(harmonicRows), stride((basis.shells + kOverlap - 1) * kStride), values(rows * stride) {}

  float* at(std::ptrdiff_t harmonic, std::ptrdiff_t shell) { return &values[harmonic * stride + shell * kStride]; }

  int rows;
  std::ptrdiff_t stride;
  hwy::AlignedVector<float> values;
};

/// Adds a run of sites to the moments, four harmonics by three shells at a time.
struct Project {
  const float* features;
  PaddedMoments& moments;

  void operator()(const Run& run) const {
    for (std::ptrdiff_t channel = 0; channel < kChannels; channel += kLanes) {
      Vector weighted[kTile][kOverlap];
      for (int site = 0; site < run.count; ++site) {
        const Vector feature = hn::LoadU(kTag, features + run.sites[site] * kStride + channel);
        for (int shell = 0; shell < kOverlap; ++shell) {
          weighted[site][shell] = feature * hn::Set(kTag, run.shellWeights[shell * kTile + site]);
        }
      }
      const std::ptrdiff_t stride = moments.stride;
      for (int first = 0; first < moments.rows; first += kUnroll) {
        float* out = moments.at(first, run.firstShell) + channel;
        const float* harmonics = run.harmonics + first * kTile;
        Vector sums[kUnroll * kOverlap];
        HWY_UNROLL(12)
        for (int sum = 0; sum < kUnroll * kOverlap; ++sum) {
          sums[sum] = hn::Load(kTag, out + sum / kOverlap * stride + sum % kOverlap * kStride);
        }
        for (int site = 0; site < run.count; ++site) {
          HWY_UNROLL(12)
          for (int sum = 0; sum < kUnroll * kOverlap; ++sum) {
            const Vector harmonic = hn::Set(kTag, harmonics[sum / kOverlap * kTile + site]);
            sums[sum] = hn::MulAdd(harmonic, weighted[site][sum % kOverlap], sums[sum]);
          }
        }
        HWY_UNROLL(12)
        for (int sum = 0; sum < kUnroll * kOverlap; ++sum) {
          hn::Store(sums[sum], kTag, out + sum / kOverlap * stride + sum % kOverlap * kStride);
        }
      }
    }
  }
};

/// Adds the moments back onto a run of sites, four sites by three shells at a time.
struct Spread {
  float* features;
  PaddedMoments& moments;

  void operator()(const Run& run) const {
    for (std::ptrdiff_t channel = 0; channel < kChannels; channel += kLanes) {
      for (int first = 0; first < run.count; first += kUnroll) {
        Vector sums[kUnroll * kOverlap];
        HWY_UNROLL(12)
        for (Vector& sum : sums) sum = hn::Zero(kTag);
        for (int row = 0; row < moments.rows; ++row) {
          const float* in = moments.at(row, run.firstShell) + channel;
          HWY_UNROLL(12)
          for (int sum = 0; sum < kUnroll * kOverlap; ++sum) {
            const Vector harmonic = hn::Set(kTag, run.harmonics[row * kTile + first + sum / kOverlap]);
            sums[sum] = hn::MulAdd(harmonic, hn::Load(kTag, in + sum % kOverlap * kStride), sums[sum]);
          }
        }
        HWY_UNROLL(12)
        for (int sum = 0; sum < kUnroll * kOverlap; ++sum) {
          const int site = first + sum / kOverlap;
          if (site >= run.count) continue;
          float* out = features + run.sites[site] * kStride + channel;
          const Vector weight = hn::Set(kTag, run.shellWeights[sum % kOverlap * kTile + site]);
          hn::StoreU(hn::MulAdd(sums[sum], weight, hn::LoadU(kTag, out)), kTag, out);
        }
      }
    }
  }
};

void projectQueries(const MomentBasis& basis, const Sites& sites, Points queries, int begin, int end,
                    const float* features, float* out) {
  Neighbourhood neighbourhood(basis, sites);
  PaddedMoments moments(basis, neighbourhood.harmonicRows());
  Project project{features, moments};
  for (int query = begin; query < end; ++query) {
    std::ranges::fill(moments.values, 0.0F);
    neighbourhood.forEachRun(queries[query], project);
    for (int row = 0; row < basis.harmonics(); ++row) {
      std::copy_n(moments.at(row, 0), basis.width(), out + (row * std::ssize(queries) + query) * basis.width());
    }
  }
}

void spreadQueries(const MomentBasis& basis, const Sites& sites, Points queries, int begin, int end, const float* in,
                   float* features) {
  Neighbourhood neighbourhood(basis, sites);
  PaddedMoments moments(basis, neighbourhood.harmonicRows());
  Spread spread{features, moments};
  for (int query = begin; query < end; ++query) {
    for (int row = 0; row < basis.harmonics(); ++row) {
      std::copy_n(in + (row * std::ssize(queries) + query) * basis.width(), basis.width(), moments.at(row, 0));
    }
    neighbourhood.forEachRun(queries[query], spread);
  }
}

}  // namespace
}  // namespace fourtran::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fourtran {
namespace {

HWY_EXPORT(projectQueries);
HWY_EXPORT(spreadQueries);

constexpr int kQueriesPerChunk = 96;

}  // namespace

Sites::Sites(std::vector<Point> positions) : points(std::move(positions)) {
  constexpr float kFarOff = 1e6F;
  const auto blocks = static_cast<Eigen::Index>(hwy::DivCeil(points.size(), kBlock));
  if (!points.empty()) origin = points[points.size() / 2];
  coordinates.setConstant(3, blocks * kBlock, kFarOff);
  blockBounds.setConstant(6, static_cast<Eigen::Index>(hwy::RoundUpTo(blocks, kBlock)), kFarOff);
  for (int site = 0; site < countOf(points); ++site) coordinates.col(site) = (points[site] - origin).cast<float>();
  for (Eigen::Index block = 0; block < blocks; ++block) {
    const auto members =
        coordinates.middleCols(block * kBlock, std::min<Eigen::Index>(kBlock, countOf(points) - block * kBlock));
    blockBounds.col(block) << members.rowwise().minCoeff(), members.rowwise().maxCoeff();
  }
}

void applyMoments(const MomentBasis& basis, const Sites& sites, Points queries, const float* features, float* moments) {
  parallelChunks(countOf(queries), kQueriesPerChunk, [&](int begin, int end) {
    HWY_DYNAMIC_DISPATCH(projectQueries)(basis, sites, queries, begin, end, features, moments);
  });
}

void applyMomentsTransposed(const MomentBasis& basis, const Sites& sites, Points queries, const float* moments,
                            float* features) {
  // Each chunk has its own sums, added in order, so the result does not depend on which thread ran first.
  const auto size = std::ssize(sites.points) * kChannels;
  const auto chunks = static_cast<Eigen::Index>(hwy::DivCeil(queries.size(), kQueriesPerChunk));
  Eigen::MatrixXf sums = Eigen::MatrixXf::Zero(size, chunks);
  parallelChunks(countOf(queries), kQueriesPerChunk, [&](int begin, int end) {
    HWY_DYNAMIC_DISPATCH(spreadQueries)(basis, sites, queries, begin, end, moments,
                                        sums.col(begin / kQueriesPerChunk).data());
  });
  Eigen::VectorXf::Map(features, size) += sums.rowwise().sum();
}

}  // namespace fourtran
#endif
