#pragma once

#include "model/io/fields/field_arrays.h"
#include "model/scene/array_layout.h"

namespace fourtran {

/// One way to read saved outputs, and how far they are from equivariant when so read.
struct PairReading {
  /// Empty for logits.
  std::string convention;
  /// As in "-z,-y,x".
  std::string axes;
  double error = 0;
};

/// A network's saved outputs for an input, and for that input turned by `rotation` about the grid's centre.
struct SavedPair {
  NamedArrays before;
  NamedArrays after;
  /// Which array is the field in each, and which end holds the coefficients.
  std::array<Reading, 2> readings;
  int batchEntry = 0;
  Rotation rotation;
};

/// So that the arrays can be read as a field before their convention is known.
Reading withAnyConvention(const NamedArrays& arrays, Reading reading);

/// Every convention and axis order, with the worst error over `pairs`, best first. An error above `tolerance` is from a
/// sample of the voxels. Throws NoAction if a field is flat, and InputError.
std::vector<PairReading> readingsOf(std::span<const SavedPair> pairs, double tolerance);

}  // namespace fourtran
