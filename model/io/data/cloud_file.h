#pragma once

#include "model/io/arrays/named_arrays.h"
#include "model/io/data/step.h"

namespace fourtran {

/// Whether the arrays name a cloud or a voxel grid, or else hold no field, so that they had better be one.
bool holdsObservation(const NamedArrays& arrays, const Reading& reading);

/// A cloud or a voxel grid, with any poses that were recorded beside it. Throws InputError or Ambiguity.
Step readArrayStep(const NamedArrays& arrays, const Reading& reading, int batchEntry = 0);

/// An `.npz` of the cloud and its demonstrated poses. Throws FileError.
void writeCloudFile(const Path& path, const Step& step);

}  // namespace fourtran
