#pragma once

#include "model/io/arrays/named_arrays.h"
#include "model/io/files.h"
#include "model/policy/checkpoint.h"

namespace fourtran {

/// Checkpoints are safetensors files of float32 tensors, with the architecture in their metadata.
/// Throws InputError if the bytes are anything else.
Checkpoint parseCheckpoint(std::string bytes);

/// By its metadata alone.
bool isCheckpoint(const NamedArrays& arrays);

/// These throw FileError.
Checkpoint readCheckpoint(const Path& path);
void writeCheckpoint(const Path& path, const Checkpoint& checkpoint);

}  // namespace fourtran
