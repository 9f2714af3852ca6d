#pragma once

#include "model/io/arrays/named_arrays.h"
#include "model/io/arrays/pickle.h"
#include "model/io/arrays/zip_archive.h"

namespace fourtran {

/// Adds every tensor, NumPy array, number, list of numbers and text that the pickle holds, under the keys that lead to
/// it from `key`. `storages` is the archive of a `torch.save` file. Throws InputError.
void addPickledArrays(NamedArrays& arrays, const std::string& key, const Pickle& pickle,
                      const ZipMembers& storages = {});

/// One value of `pickle` that is a number, a NumPy array or a list of numbers. Throws InputError, naming `key`.
NumericArray pickledNumbers(const Pickle& pickle, const Pickled& value, const std::string& key);

}  // namespace fourtran
