#pragma once

#include "model/io/arrays/named_arrays.h"
#include "model/io/byte_source.h"

namespace fourtran {

/// Adds one `.npy` under `key`, reading no more than its header unless it is text or a pickled dictionary.
/// Throws InputError.
void addNpy(NamedArrays& arrays, const std::string& key, const ByteSource& bytes);

/// An array of NumPy's type `code`, such as "<f4" or "<U8", whose packed elements start at `offset`.
StoredArray numpyEntry(std::string key, std::string_view code, const Shape& shape, ArrayOrder order,
                       const ByteSource& bytes, std::uint64_t offset);

/// The bytes that come before an array's data.
std::string npyHeader(std::string_view code, const Shape& shape, ArrayOrder order = ArrayOrder::C);

/// Whole files.
std::string formatNpy(const NumericArray& array);
std::string formatNpyFloats(const Rows<float>& matrix);
std::string formatNpyText(std::string_view ascii);

}  // namespace fourtran
