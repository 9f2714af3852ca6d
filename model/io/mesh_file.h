#pragma once

#include <set>

#include "model/io/files.h"
#include "model/scene/geometry.h"

namespace fourtran {

/// Whether Assimp is trusted with files of this extension.
bool isMeshExtension(std::string_view extension);

/// Meshes and PLY clouds, through Assimp, with their node transforms and declared unit applied and their up axis left
/// alone. Throws InputError.
std::vector<Mesh> readMeshes(const Path& path);

/// The materials, buffers and textures that a mesh's file names.
struct MeshParts {
  std::set<Path> beside;
  /// Textures that are named by their whole path, and so cannot move with it.
  std::set<Path> absolute;
};

std::vector<Mesh> readMeshes(const Path& path, MeshParts& parts);

}  // namespace fourtran
