#include "model/outside/outside_percept.h"

#include <format>

#include "model/io/fields/array_rows.h"
#include "model/io/fields/field_keys.h"
#include "model/scene/dense_voxels.h"

namespace fourtran {
namespace {

/// A grid that covers the same space as its owner's field.
std::pair<Rows<float>, ArrayLayout> readVolume(const StoredArray& entry, const OutsideAnswer& owner) {
  if (entry.rank() < 3 || entry.rank() > 5 || elementCount(entry.shape) == 0) {
    throw InputError(
        std::format("{} has shape {}, and must be channels x I x J x K", entry.title(), shapeText(entry.shape)));
  }
  Array array = entry.load({});
  if (owner.field->group().isPlanar() && array.rank() <= 4) {
    array.shape.push_back(1);
    array.strides.push_back(0);
  }
  if (array.rank() == 3) array = array.lifted();
  if (array.rank() == 5) array = array.select(0, std::min<std::int64_t>(owner.batchEntry, array.shape[0] - 1));
  const ArrayLayout field = owner.field->layout();
  if (spatialShape(array.shape) != field.shape() && spatialShape(array.withAxisFirst(3).shape) == field.shape()) {
    array = array.withAxisFirst(3);
  }
  const Cell shape = spatialShape(array.shape);
  // Bare poses have no voxels of their own, so their grid is the input's.
  const bool ownGrid = owner.arrays.find({"poses"}) != nullptr;
  return {ArrayRows(array).all(), ownGrid ? placeVoxels(shape, owner.arrays, owner.reading, field.lattice).layout
                                          : resampledLayout(field, shape)};
}

template <class Triple>
Rows<float> rowsOfTriples(const std::vector<Triple>& triples) {
  Rows<float> rows(countOf(triples), 3);
  for (int row = 0; row < rows.rows(); ++row) rows.row(row) = triples[row].template cast<float>();
  return rows;
}

}  // namespace

OutsideAnswer OutsideAnswer::load(const FieldArrays& field, const Reading& reading, int batchEntry,
                                  const std::stop_token& stop) {
  return {field.load(batchEntry, stop), field.arrays(), reading, batchEntry};
}

OutsidePercept::OutsidePercept(OutsideAnswer pick, Place place, std::string whyNoPlace)
    : pick_(std::move(pick)), place_(std::move(place)), whyNoPlace_(std::move(whyNoPlace)) {}

OutsidePercept::OutsidePercept(OutsideAnswer pick, const std::optional<OutsideAnswer>& place)
    : OutsidePercept(std::move(pick), place ? Place([answer = *place](const Pose&) { return answer; }) : nullptr,
                     "none in the file") {
  recorded_ = true;
}

std::optional<Voxels> OutsidePercept::voxels() const {
  const StoredArray* input = findGrid(pick_.arrays, pick_.reading);
  if (input == nullptr) return {};
  const auto [values, layout] = readVolume(*input, pick_);
  return filledVoxels(values, layout);
}

std::shared_ptr<const ActionField> OutsidePercept::placeField(const Pose& pick) const {
  if (!place_) return nullptr;
  const OutsideAnswer answer = place_(pick);
  const std::scoped_lock lock(mutex_);
  lastPlace_ = answer;
  lastPick_ = pick;
  return answer.field;
}

std::vector<OutsidePercept::Volume> OutsidePercept::volumes() const {
  std::vector<Volume> volumes;
  const auto addStages = [&](const OutsideAnswer& owner, const std::string& prefix, int branch) {
    const NamedArrays stages = owner.arrays.under(kStagePrefix);
    for (const StoredArray& entry : stages.entries()) volumes.push_back({{prefix + entry.key, branch}, entry, owner});
  };
  addStages(pick_, "", 0);
  const std::scoped_lock lock(mutex_);
  if (!lastPlace_) return volumes;
  if (const StoredArray* input = lastPlace_->arrays.find({"input"}))
    volumes.push_back({{"place: input", 1}, *input, *lastPlace_});
  addStages(*lastPlace_, "place: ", 1);
  return volumes;
}

std::vector<StageOutline> OutsidePercept::stages() const {
  std::vector<StageOutline> outlines;
  for (const Volume& volume : volumes()) outlines.push_back(volume.outline);
  return outlines;
}

Stage OutsidePercept::stage(int index, const Pose& pick) const {
  std::unique_lock lock(mutex_);
  const bool otherPick = lastPlace_ && !lastPick_.isApprox(pick);
  lock.unlock();
  if (otherPick) placeField(pick);
  const Volume volume = volumes().at(index);
  auto [values, layout] = readVolume(volume.array, volume.owner);
  Stage stage{.lattice = layout.lattice, .values = std::move(values)};
  const Lattice indices = layout.indices();
  for (int voxel = 0; voxel < indices.cellCount(); ++voxel)
    stage.positions.push_back(layout.centreAt(indices.cellOf(voxel)));
  return stage;
}

std::optional<PoseGap> declaredResolution(const Json& header) {
  if (!header.contains("resolution") || header["resolution"].is_null()) return {};
  return PoseGap{numberField(header["resolution"], "metres", 0, 1),
                 radians(numberField(header["resolution"], "degrees", 0, 180))};
}

Rows<float> pointRows(const Cloud& cloud) {
  return rowsOfTriples(cloud.points);
}

Rows<float> colorRows(const Cloud& cloud) {
  return rowsOfTriples(cloud.colors);
}

}  // namespace fourtran
