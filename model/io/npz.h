#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "model/base/arrays.h"
#include "model/io/files.h"
#include "model/io/npy.h"

struct zip;

namespace fourtran {

/// Reads the arrays of an `.npz`, stored or deflated, as they are asked for. Throws InputError.
class NpzReader {
 public:
  explicit NpzReader(const Path& path);
  NpzReader(const NpzReader&) = delete;
  NpzReader& operator=(const NpzReader&) = delete;

  std::vector<std::string> keys() const;
  /// The array under the first of `names` that the file has, in any letter case.
  std::optional<NumericArray> find(std::initializer_list<std::string_view> names) const;

 private:
  std::string bytes_;
  std::shared_ptr<zip> archive_;
};

/// One `.npy` file to put in an archive. It is made piece by piece, so it can be larger than memory.
struct NpzMember {
  std::string key;
  std::uint64_t size = 0;
  /// Gives the next bytes each time, until `size` have been given.
  std::function<std::string()> nextPiece;

  static NpzMember whole(std::string key, const std::string& bytes);
  static NpzMember matrix(std::string key, const Rows<double>& values);
};

/// Deflates, and leaves any old file whole on failure. Throws FileError.
void writeNpz(const Path& path, const std::vector<NpzMember>& members);

}  // namespace fourtran
