#pragma once

#include <string_view>

namespace fourtran {

/// Throws InputError if a mesh file holds less than it declares. Assimp would load many such files without a word,
/// as a part of the object or with made-up vertices.
void requireWholeMesh(std::string_view extension, std::string_view bytes);

}  // namespace fourtran
