#include "model/io/fields/field_keys.h"

#include <format>

#include "model/group/harmonics.h"
#include "model/group/rotation_group.h"
#include "model/group/wigner.h"
#include "model/io/ambiguity.h"
#include "model/io/fields/conventions.h"
#include "model/io/fields/rotation_arrays.h"

namespace fourtran {
namespace {

/// By its shape alone. One coefficient is not enough to go by: that is far more likely a voxel grid.
bool looksLikeField(const StoredArray& entry) {
  const auto fits = [](std::int64_t count) { return count > 1 && isCoefficientCount(count); };
  if (const std::int64_t channels = channelsOfRavensMap(entry.shape); channels > 0) return channels > 6;
  if (entry.rank() != 4 && entry.rank() != 5) return false;
  const std::int64_t first = entry.shape[entry.rank() - 4];
  const std::int64_t last = entry.shape.back();
  // A few channels at one end make it a voxel grid, though its other end may fit by chance.
  const bool oneVoxelThick = std::ranges::count(entry.shape, 1) >= 3;
  return (fits(first) && (last > 4 || first > 10 || oneVoxelThick)) ||
         (fits(last) && (first > 4 || last > 10 || oneVoxelThick));
}

}  // namespace

std::int64_t channelsOfRavensMap(std::span<const std::int64_t> shape) {
  if (shape.size() == 4 && shape.front() == 1) shape = shape.subspan(1);
  if (shape.size() != 3) return 0;
  const auto isMap = [&](int first) {
    return std::ranges::is_permutation(shape.subspan(first, 2), std::array{320, 160});
  };
  return isMap(0) ? shape[2] : isMap(1) ? shape[0] : 0;
}

bool isCoefficientCount(std::int64_t count) {
  for (int degree = 0; degree <= kMaxDegree; ++degree) {
    if (wignerCount(degree) == count) return true;
  }
  return false;
}

const StoredArray* findPoints(const NamedArrays& arrays) {
  return arrays.find({"points", "xyz", "point_cloud", "pointcloud", "pcd", "pc", "cloud", "pts", "pos", "positions",
                      "coords", "coord", "vertices"});
}

const StoredArray* findGrid(const NamedArrays& arrays, const Reading& reading) {
  // "output_rotated" goes with "input_rotated".
  if (reading.key.starts_with("output")) return arrays.find({"input" + reading.key.substr(6)});
  const StoredArray* grid = arrays.find({"voxels", "voxel_grid", "occupancy", "volume", "grid", "input"});
  return grid != nullptr && grid->rank() >= 3 ? grid : nullptr;
}

const StoredArray* findHeightMap(const NamedArrays& arrays) {
  if (findPoints(arrays) != nullptr || findGrid(arrays, {}) != nullptr) return nullptr;
  const StoredArray* named = arrays.find({"height_map", "heightmap", "hmap", "heights", "height", "depth"});
  if (named != nullptr && named->rank() >= 2) return named;
  if (arrays.entries().size() != 1) return nullptr;
  const StoredArray& only = arrays.entries().front();
  const std::int64_t channels = channelsOfRavensMap(only.shape);
  return channels == 1 || channels == 4 || channels == 6 || (only.rank() == 2 && std::ranges::min(only.shape) >= 32)
             ? &only
             : nullptr;
}

bool holdsScene(const NamedArrays& arrays) {
  return findPoints(arrays) != nullptr || findHeightMap(arrays) != nullptr;
}

std::string statedConvention(const NamedArrays& arrays, const Reading& reading) {
  return reading.convention.empty() ? arrays.text("convention").value_or("") : reading.convention;
}

bool isSaidPlanar(const NamedArrays& arrays, const Reading& reading) {
  const std::string convention = statedConvention(arrays, reading);
  return reading.planar || arrays.text("group") == RotationGroup::so2().name() ||
         (!convention.empty() && isChannels(conventionNamed(convention)));
}

std::vector<const StoredArray*> fieldCandidates(const NamedArrays& arrays, const Reading& reading) {
  const StoredArray* named = arrays.find({"field", "coefficients", "position_logits", "logits"});
  // Beside a cloud, "poses" are as likely the cameras' or a trajectory. They are an answer only if scored.
  if (!named && (findPoints(arrays) == nullptr || arrays.find({"scores"}))) named = arrays.find({"poses"});
  const bool declared =
      !reading.convention.empty() || arrays.find({"convention"}) || findBins(arrays) || reading.planar;
  if (!reading.key.empty() && arrays.find({reading.key}) != nullptr) {
    const StoredArray& chosen = arrays.at(reading.key);
    if (&chosen == named || looksLikeField(chosen) || (declared && chosen.rank() >= 3)) return {&chosen};
  }
  if (named != nullptr) return {named};
  if (holdsScene(arrays) && !declared) return {};

  const StoredArray* bins = findBins(arrays);
  const int leastRank = isSaidPlanar(arrays, reading) ? 2 : 3;
  std::vector<const StoredArray*> candidates;
  for (const StoredArray& entry : arrays.entries()) {
    if (&entry == findGrid(arrays, {}) || entry.key.starts_with(kPlacePrefix) || entry.key.starts_with(kStagePrefix))
      continue;
    const bool fitsBins =
        bins && bins->rank() > 1 && entry.rank() >= 4 && std::ranges::count(entry.shape, bins->shape[0]) > 0;
    const bool alone = arrays.entries().size() == 1 &&
                       (entry.rank() == 1 ? isCoefficientCount(entry.shape[0]) : declared && entry.rank() >= leastRank);
    if (looksLikeField(entry) || fitsBins || alone) candidates.push_back(&entry);
  }
  return candidates;
}

void askForKey(const std::vector<const StoredArray*>& candidates, std::string_view what) {
  Question question{std::format("several of its arrays could be {}", what), "--key", &Reading::key};
  for (const StoredArray* entry : candidates) question.choices.push_back({entry->key, shapeText(entry->shape)});
  throw Ambiguity(std::move(question));
}

const StoredArray& chooseField(const NamedArrays& arrays, const Reading& reading) {
  if (!reading.key.empty()) arrays.at(reading.key);
  const auto candidates = fieldCandidates(arrays, reading);
  if (candidates.size() > 1) askForKey(candidates, "the field");
  if (candidates.empty()) {
    throw InputError(std::format(
        "it holds no field, which has 1, 10, 35, 84, 165, … coefficients and three spatial axes (it has: {})",
        arrays.listing()));
  }
  return *candidates.front();
}

NamedArrays placeArrays(const NamedArrays& arrays) {
  NamedArrays place = arrays.under(kPlacePrefix);
  // Each list holds the ways to say one thing.
  const std::initializer_list<std::initializer_list<std::string_view>> shared{
      {"convention"},
      {"group"},
      {"index_to_xyz", "axes"},
      {"origin", "center"},
      {"voxel_size"},
      {"score_scale"},
      {"rotations", "quaternions_xyzw", "quaternions_wxyz"}};
  for (const auto& names : shared) {
    const StoredArray* picks = arrays.find(names);
    if (picks != nullptr && place.find(names) == nullptr) place.add(*picks);
  }
  return place;
}

}  // namespace fourtran
