#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace fourtran {

/// Throws InputError if a mesh file holds less than it declares. Assimp would load many such files without a word,
/// as a part of the object or with made-up vertices.
void requireWholeMesh(std::string_view extension, std::string_view bytes);

/// The same for a PNG or JPEG, whose decoders fill in the missing rows.
void requireWholeImage(std::string_view bytes);

/// The bytes that a binary STL declares it has; nothing for a text one.
std::optional<std::uint64_t> binaryStlSize(std::string_view bytes);

}  // namespace fourtran
