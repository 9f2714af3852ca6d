#include "model/policy/reach.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/policy/reach.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fourtran::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

/// Widens the span of z in each column to hold a ball around each site. All is in cells. Rows have a vector to spare.
void widenSpans(const Lattice& lattice, Points sites, float reach, Rows<float>& lowest, Rows<float>& highest) {
  const hn::ScalableTag<float> tag;
  const auto lanes = static_cast<int>(hn::Lanes(tag));
  for (const Point& site : sites) {
    const Eigen::Array3f at = lattice.coordinatesOf(site).cast<float>().array() - 0.5F;
    const Eigen::Array3i from = (at - reach).cast<int>().max(0);
    const Eigen::Array3i to = (at + reach + 1).cast<int>().min(lattice.size.array());
    const auto z = hn::Set(tag, at.z());
    for (int y = from.y() / lanes * lanes; y < to.y(); y += lanes) {
      const auto along = hn::Iota(tag, y) - hn::Set(tag, at.y());
      for (int x = from.x(); x < to.x(); ++x) {
        const float across = static_cast<float>(x) - at.x();
        const auto square = hn::NegMulAdd(along, along, hn::Set(tag, reach * reach - across * across));
        const auto half = hn::IfNegativeThenElse(square, hn::Set(tag, -1e9F), hn::Sqrt(hn::Abs(square)));
        hn::StoreU(hn::Min(hn::LoadU(tag, &lowest(x, y)), z - half), tag, &lowest(x, y));
        hn::StoreU(hn::Max(hn::LoadU(tag, &highest(x, y)), z + half), tag, &highest(x, y));
      }
    }
  }
}

}  // namespace
}  // namespace fourtran::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fourtran {
namespace {

HWY_EXPORT(widenSpans);

Cell brickSize(const Lattice& lattice) {
  return lattice.isFlat() ? Cell(2, 4, 1) : Cell(2, 2, 2);
}

}  // namespace

int brickAt(const Lattice& lattice, const Point& point) {
  return lattice.indexOf(lattice.nearestCell(point).cwiseQuotient(brickSize(lattice)));
}

std::vector<int> cellsWithin(const Lattice& lattice, Points sites, double reach) {
  const Cell& size = lattice.size;
  Rows<float> lowest = Rows<float>::Constant(size.x(), size.y() + 16, INFINITY);
  Rows<float> highest = -lowest;
  HWY_DYNAMIC_DISPATCH(widenSpans)(lattice, sites, static_cast<float>(reach / lattice.spacing), lowest, highest);
  const Cell brick = brickSize(lattice);
  std::vector<int> indices;
  const auto addBrick = [&](const Cell& from) {
    const Cell to = (from + brick).cwiseMin(size);
    for (int x = from.x(); x < to.x(); ++x) {
      for (int y = from.y(); y < to.y(); ++y) {
        for (int z = from.z(); z < to.z(); ++z) {
          if (static_cast<float>(z) >= lowest(x, y) && static_cast<float>(z) <= highest(x, y))
            indices.push_back(lattice.indexOf({x, y, z}));
        }
      }
    }
  };
  for (int x = 0; x < size.x(); x += brick.x()) {
    for (int y = 0; y < size.y(); y += brick.y()) {
      for (int z = 0; z < size.z(); z += brick.z()) addBrick({x, y, z});
    }
  }
  return indices;
}

}  // namespace fourtran
#endif
