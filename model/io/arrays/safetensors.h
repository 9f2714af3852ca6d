#pragma once

#include "model/io/arrays/named_arrays.h"
#include "model/io/byte_source.h"

namespace fourtran {

/// Whether the bytes start as a safetensors file does.
bool isSafetensors(const ByteSource& bytes);

/// Its tensors, and each entry of its metadata as text. Throws InputError.
NamedArrays openSafetensors(const ByteSource& bytes);

}  // namespace fourtran
