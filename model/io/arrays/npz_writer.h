#pragma once

#include <functional>

#include "model/io/arrays/npy.h"

namespace fourtran {

/// One `.npy` file to put in an archive. It is made piece by piece, so it can be larger than memory.
struct NpzMember {
  std::string key;
  std::uint64_t size = 0;
  /// Gives the next bytes each time, until `size` have been given.
  std::function<std::string()> nextPiece;

  static NpzMember whole(std::string key, std::string bytes);
  static NpzMember matrix(std::string key, const Rows<double>& values);
  static NpzMember text(std::string key, std::string_view ascii) { return whole(std::move(key), formatNpyText(ascii)); }
};

/// Deflates, and leaves any old file whole on failure. A member's name is its key and `extension`. Throws FileError.
void writeNpz(const Path& path, const std::vector<NpzMember>& members, const char* extension = ".npy");

/// The same archive in memory, not deflated.
std::string formatNpz(const std::vector<NpzMember>& members);

}  // namespace fourtran
