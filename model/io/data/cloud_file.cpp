#include "model/io/data/cloud_file.h"

#include "model/io/arrays/array_file.h"
#include "model/io/arrays/npz_writer.h"
#include "model/io/data/columns.h"
#include "model/io/data/height_map_file.h"
#include "model/io/fields/array_rows.h"
#include "model/io/fields/field_keys.h"
#include "model/io/fields/placement.h"
#include "model/scene/dense_voxels.h"

namespace fourtran {
namespace {

bool isRowWidth(std::int64_t width) {
  return width == 3 || width == 4 || width == 6 || width == 7 || width == 9;
}

/// Which axis holds each point's numbers: the last of a list or an image, or the first as PyTorch has them.
std::optional<int> columnAxis(const Shape& shape) {
  if (shape.size() < 2) return {};
  if (isRowWidth(shape.back())) return countOf(shape) - 1;
  const auto first = std::ranges::find_if(shape, [](std::int64_t side) { return side != 1; });
  return first != shape.end() && isRowWidth(*first) ? std::optional(static_cast<int>(first - shape.begin()))
                                                    : std::nullopt;
}

Rows<double> tableOf(const StoredArray& entry, std::string_view what) {
  if (entry.rank() == 0) entry.load({});
  const std::optional<int> axis = columnAxis(entry.shape);
  if (!axis || entry.type.complex) {
    throw InputError(std::format("the {} have shape {}, and must be N x 3 real numbers", what, shapeText(entry.shape)));
  }
  const std::int64_t width = entry.shape[*axis];
  const std::int64_t count = elementCount(entry.shape) / width;
  requirePointCount(static_cast<double>(count));
  Array array = entry.load({});
  // Moving each later axis to the front leaves this one last.
  for (int moved = *axis + 1; moved < array.rank(); ++moved) array = array.withAxisFirst(array.rank() - 1);
  return Rows<double>::Map(array.numbers().values.data(), count, width);
}

const StoredArray* findColors(const NamedArrays& arrays) {
  return arrays.find({"colors", "colours", "rgb", "color", "colour", "rgba", "rgbs"});
}

Cloud readPoints(const NamedArrays& arrays, const StoredArray& points) {
  const Rows<double> table = tableOf(points, "points");
  // Colours come from the same nested dictionary.
  const NamedArrays siblings = arrays.under(points.key.substr(0, points.key.rfind('.') + 1));
  const StoredArray* colors = findColors(siblings);
  if (colors == nullptr) return cloudOfColumns(table, R"(save "points" and "colors" as two arrays)");
  return cloudOf(table, tableOf(*colors, "colours"), colors->type.isInteger() && colors->type.number != Number::Bool);
}

/// Of an array with no telling name.
bool looksLikeGrid(const Shape& shape) {
  const bool hasChannels =
      shape.size() >= 4 && shape.size() <= 5 && std::min(shape[shape.size() - 4], shape.back()) <= 16;
  return hasChannels || (shape.size() == 3 && !columnAxis(shape));
}

Step readGrid(const NamedArrays& arrays, const StoredArray& entry, const Reading& reading, int batchEntry) {
  if (entry.rank() < 3 || entry.rank() > 5 || entry.type.complex || elementCount(entry.shape) == 0) {
    throw InputError(
        std::format("{} has shape {}, and a voxel grid needs three spatial axes and perhaps one of channels",
                    entry.title(), shapeText(entry.shape)));
  }
  Array array = entry.load({});
  if (array.rank() == 3) array = array.lifted();
  if (array.rank() == 5) array = array.select(0, std::min<std::int64_t>(batchEntry, array.shape[0] - 1));
  if (array.shape.back() < array.shape.front() && !arrays.find({"convention"})) array = array.withAxisFirst(3);
  Placement placement = placeVoxels(spatialShape(array.shape), arrays, reading, emptyWorkspace());
  Voxels voxels = filledVoxels(ArrayRows(array).all(), placement.layout);
  if (voxels.size() == 0) throw InputError(std::format("{} is a voxel grid with nothing in it", entry.title()));
  return {.cloud = {std::move(voxels.centroids), std::move(voxels.colors)},
          .lattice = placement.layout.lattice,
          .note = std::move(placement.note)};
}

const StoredArray& chooseObservation(const NamedArrays& arrays, const Reading& reading) {
  const auto fields = fieldCandidates(arrays, reading);
  if (!reading.key.empty() && std::ranges::count(fields, &arrays.at(reading.key)) == 0) return arrays.at(reading.key);
  if (const StoredArray* named = findPoints(arrays)) return *named;
  if (const StoredArray* named = findGrid(arrays, reading)) return *named;
  std::vector<const StoredArray*> candidates;
  for (const StoredArray& entry : arrays.entries()) {
    // Not a camera's matrix or a pose.
    const bool isSmallSquare =
        entry.rank() == 2 && entry.shape[0] == entry.shape[1] && entry.shape[0] <= 4 && !entry.key.empty();
    if (&entry != findColors(arrays) && !isSmallSquare && (columnAxis(entry.shape) || looksLikeGrid(entry.shape))) {
      candidates.push_back(&entry);
    }
  }
  if (candidates.size() > 1) askForKey(candidates, "the points");
  if (candidates.size() == 1) return *candidates.front();
  if (arrays.entries().size() == 1 && arrays.entries().front().rank() == 0) arrays.entries().front().load({});
  throw InputError(std::format(
      "it holds no cloud (N x 3), no voxel grid, and no field (10, 35, 84, 165, … coefficients and three spatial axes) "
      "(it has: {})",
      arrays.listing()));
}

Step readObservation(const NamedArrays& arrays, const Reading& reading, int batchEntry) {
  if (const StoredArray* map = findHeightMap(arrays);
      map != nullptr &&
      (reading.key.empty() || &arrays.at(reading.key) == map || !fieldCandidates(arrays, reading).empty())) {
    return readHeightMap(arrays, *map, reading);
  }
  const StoredArray& entry = chooseObservation(arrays, reading);
  const bool isGrid =
      &entry != findPoints(arrays) && (&entry == findGrid(arrays, reading) || looksLikeGrid(entry.shape));
  if (isGrid && entry.key.empty() && entry.rank() >= 4 && entry.shape.back() == 3) {
    throw InputError(
        std::format(R"(an array of shape {} could be several cameras' points or a grid of colours; save it )"
                    R"(in an .npz as "points" or as "voxels")",
                    shapeText(entry.shape)));
  }
  return isGrid ? readGrid(arrays, entry, reading, batchEntry) : Step{.cloud = readPoints(arrays, entry)};
}

}  // namespace

bool holdsObservation(const NamedArrays& arrays, const Reading& reading) {
  return holdsScene(arrays) || findGrid(arrays, reading) || fieldCandidates(arrays, reading).empty();
}

Step readArrayStep(const NamedArrays& arrays, const Reading& reading, int batchEntry) {
  if (isStateDict(arrays)) throw stateDictError(arrays);
  Step step = readObservation(arrays, reading, batchEntry);
  step.record = {arrays.pose("pick"), arrays.pose("place"), arrays.pose("executed_pick"),
                 arrays.pose("executed_place")};
  if (const StoredArray* success = arrays.find({"success"});
      success && !success->text && elementCount(success->shape) == 1) {
    step.record.success = success->numbers().values.front() != 0;
  }
  return step;
}

void writeCloudFile(const Path& path, const Step& step) {
  const Cloud& cloud = step.cloud;
  Rows<double> points(cloud.size(), 3);
  Rows<double> colors(cloud.size(), 3);
  for (int row = 0; row < cloud.size(); ++row) {
    points.row(row) = cloud.points[row];
    colors.row(row) = cloud.colors[row].cast<double>();
  }
  std::vector members{NpzMember::matrix("points", points), NpzMember::matrix("colors", colors)};
  if (step.record.pick) members.push_back(NpzMember::matrix("pick", step.record.pick->matrix()));
  if (step.record.place) members.push_back(NpzMember::matrix("place", step.record.place->matrix()));
  writeNpz(path, members);
}

}  // namespace fourtran
