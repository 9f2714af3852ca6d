#pragma once

#include "model/base/reading.h"
#include "model/io/arrays/named_arrays.h"

namespace fourtran {

/// Keys with these in front belong to the place's field, and are a network's named stages.
constexpr std::string_view kPlacePrefix = "place_";
constexpr std::string_view kStagePrefix = "stage_";

/// Whether `count` is that of the Wigner-D coefficients up to some band limit.
bool isCoefficientCount(std::int64_t count);

/// For Ravens' 320 x 160, in either order, with channels at either end and perhaps a batch of one: how many. Else 0.
std::int64_t channelsOfRavensMap(std::span<const std::int64_t> shape);

/// The entries that could be the field: none if the file has no field, and several if it does not say which.
std::vector<const StoredArray*> fieldCandidates(const NamedArrays& arrays, const Reading& reading);

/// The one candidate. Throws Ambiguity if there are several, and InputError if there is none.
const StoredArray& chooseField(const NamedArrays& arrays, const Reading& reading);

/// Asks which of `candidates` is `what`.
[[noreturn]] void askForKey(const std::vector<const StoredArray*>& candidates, std::string_view what);

/// The entry that holds the points or the voxel grid that were observed, by the usual names; null if there is none.
const StoredArray* findPoints(const NamedArrays& arrays);
const StoredArray* findGrid(const NamedArrays& arrays, const Reading& reading);

/// Likewise a height map or a depth image. One that has no name must be 320 x 160, or have no axis of channels.
const StoredArray* findHeightMap(const NamedArrays& arrays);
/// Whether there are points or a height map.
bool holdsScene(const NamedArrays& arrays);

/// Whether the user or the file says that its field is planar, or names a convention that only such a one has.
bool isSaidPlanar(const NamedArrays& arrays, const Reading& reading);
/// As the user or else the file names it; empty if neither does.
std::string statedConvention(const NamedArrays& arrays, const Reading& reading);

/// The place's entries without their prefix, and whatever it leaves to the pick's: its convention, grid and bins.
NamedArrays placeArrays(const NamedArrays& arrays);

}  // namespace fourtran
