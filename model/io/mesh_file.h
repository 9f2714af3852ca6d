#pragma once

#include "model/io/files.h"
#include "model/scene/geometry.h"

namespace fourtran {

/// Whether Assimp is trusted with files of this extension.
bool isMeshExtension(std::string_view extension);

/// Meshes and PLY clouds, through Assimp, with their node transforms and declared unit applied and their up axis left
/// alone. Throws InputError.
std::vector<Mesh> readMeshes(const Path& path);

}  // namespace fourtran
