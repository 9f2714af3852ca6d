#include "model/field/voxel_field.h"

#include "model/base/error.h"
#include "model/base/statistics.h"

namespace fourtran {
namespace {

class MatrixRows final : public VoxelRows {
 public:
  MatrixRows(Lattice lattice, Rows<float> values) : lattice_(std::move(lattice)), values_(std::move(values)) {}

  int width() const override { return static_cast<int>(values_.cols()); }

  Rows<float> at(std::span<const Cell> indices) const override {
    Rows<float> rows(countOf(indices), values_.cols());
    for (int row = 0; row < rows.rows(); ++row) rows.row(row) = values_.row(lattice_.indexOf(indices[row]));
    return rows;
  }

 private:
  Lattice lattice_;
  Rows<float> values_;
};

}  // namespace

VoxelArray VoxelArray::of(const Lattice& lattice, Rows<float> values) {
  if (values.rows() != lattice.cellCount()) throw InputError("the field does not have one entry for each voxel");
  return {{lattice}, std::make_shared<MatrixRows>(lattice, std::move(values))};
}

Rows<float> VoxelArray::logitsAt(Points positions) const {
  std::vector<Cell> indices;
  for (const Point& position : positions) indices.push_back(layout.indexOf(layout.lattice.nearestCell(position)));
  return rows->at(indices).cwiseMax<Eigen::PropagateNaN>(kImpossible);
}

Rows<float> VoxelArray::blendedAt(Points positions) const {
  constexpr double kAtCentre = 1e-6;
  const Lattice& lattice = layout.lattice;
  std::vector<Cell> indices;
  std::vector<std::pair<int, float>> shares;
  for (int row = 0; row < countOf(positions); ++row) {
    const Eigen::Array3d at =
        (lattice.coordinatesOf(positions[row]).array() - 0.5).max(0.0).min(lattice.size.cast<double>().array() - 1);
    const Cell low = (at + kAtCentre).cast<int>();
    const Cell between = (at - low.cast<double>().array() > kAtCentre).cast<int>();
    const Lattice corners{.size = between + Cell::Ones()};
    for (int corner = 0; corner < corners.cellCount(); ++corner) {
      const Cell cell = corner == 0 ? low : low + corners.cellOf(corner);
      indices.push_back(layout.indexOf(cell));
      shares.emplace_back(row, (1 - (at - cell.cast<double>().array()).abs()).prod());
    }
  }
  Rows<float> found = rows->at(indices);
  if (indices.size() == positions.size()) return found;
  Rows<float> blended = Rows<float>::Zero(countOf(positions), found.cols());
  for (int part = 0; part < found.rows(); ++part)
    blended.row(shares[part].first) += shares[part].second * found.row(part);
  return blended;
}

std::vector<int> VoxelArray::cellsInStorageOrder() const {
  const Cell order = rows->storageOrder();
  const ArrayLayout stored{layout.lattice, layout.indexToXyz(Eigen::placeholders::all, order)};
  const Lattice indices = stored.indices();
  std::vector<int> cells(indices.cellCount());
  for (int at = 0; at < countOf(cells); ++at) cells[at] = layout.lattice.indexOf(stored.cellAt(indices.cellOf(at)));
  return cells;
}

std::optional<Heat> VoxelArray::digestedHeat(const ActionField& field) const {
  const Digest* digest = rows->digest();
  if (digest == nullptr) return {};
  const Lattice indices = layout.indices();
  const int unlisted = indices.cellCount() - countOf(digest->voxels) - countOf(digest->notFinite);
  const auto listed = Eigen::ArrayXf::Map(digest->logProbability.data(), countOf(digest->voxels));
  const double left = std::max(1 - listed.cast<double>().exp().sum(), 1e-30);
  Heat heat{.lattice = layout.lattice, .listedAbove = unlisted > 0 ? listed.minCoeff() : kImpossible};
  heat.logProbability.assign(indices.cellCount(), std::min(static_cast<float>(std::log(left / std::max(unlisted, 1))),
                                                           std::nextafter(heat.listedAbove, -INFINITY)));
  const auto cellOf = [&](int voxel) { return heat.lattice.indexOf(layout.cellAt(indices.cellOf(voxel))); };
  for (int entry = 0; entry < listed.size(); ++entry)
    heat.logProbability[cellOf(digest->voxels[entry])] = listed[entry];
  for (const int voxel : digest->notFinite)
    heat.logProbability[heat.notFinite.emplace_back(cellOf(voxel))] = kImpossible;
  std::ranges::sort(heat.notFinite);
  std::vector<Point> centres;
  centres.reserve(digest->leaders.size());
  for (const int voxel : digest->leaders) centres.push_back(layout.centreAt(indices.cellOf(voxel)));
  heat.leaders = bestOnGrid(field, centres, 4, countOf(centres));
  heat.suspects = heat.leaders;
  const Point& first = heat.leaders.front().position;
  heat.logTotal =
      field.summarise(Level::Fine, {&first, 1}, 4).front().logMarginal - heat.logProbability[heat.cellAt(first)];
  return heat;
}

}  // namespace fourtran
