#include "model/io/mesh_file.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/IOStream.hpp>
#include <assimp/Importer.hpp>
#include <map>

#include "model/io/colors.h"
#include "model/io/image_file.h"
#include "model/io/truncation.h"

namespace fourtran {
namespace {

/// Notes each file that Assimp opens.
class NotingFileSystem final : public Assimp::IOSystem {
 public:
  explicit NotingFileSystem(std::set<Path>& opened) : opened_(opened) {}

  bool Exists(const char* file) const override { return system_.Exists(file); }
  char getOsSeparator() const override { return system_.getOsSeparator(); }
  void Close(Assimp::IOStream* stream) override { system_.Close(stream); }
  Assimp::IOStream* Open(const char* file, const char* mode) override {
    Assimp::IOStream* stream = system_.Open(file, mode);
    if (stream != nullptr && stream->FileSize() > 0) opened_.insert(file);
    return stream;
  }

 private:
  Assimp::DefaultIOSystem system_;
  std::set<Path>& opened_;
};

class MeshCollector {
 public:
  MeshCollector(const aiScene& scene, Path folder, MeshParts& parts)
      : scene_(scene), folder_(std::move(folder)), parts_(parts) {}

  std::vector<Mesh> collect() {
    std::vector<Mesh> meshes;
    std::vector<std::pair<const aiNode*, aiMatrix4x4>> waiting{{scene_.mRootNode, scene_.mRootNode->mTransformation}};
    while (!waiting.empty()) {
      const auto [node, transform] = waiting.back();
      waiting.pop_back();
      for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
        meshes.push_back(convert(*scene_.mMeshes[mesh], transform));
      }
      for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) {
        waiting.emplace_back(child, transform * child->mTransformation);
      }
    }
    return meshes;
  }

 private:
  Mesh convert(const aiMesh& source, const aiMatrix4x4& transform) {
    const aiMaterial& material = *scene_.mMaterials[source.mMaterialIndex];
    Mesh mesh{.texture = source.HasTextureCoords(0) ? textureOf(material) : nullptr};
    aiColor4D plain(defaultColor().x(), defaultColor().y(), defaultColor().z(), 1);
    // Assimp makes up a material, often pure white, for a file that has none.
    const aiString name = material.GetName();
    if (name != aiString(AI_DEFAULT_MATERIAL_NAME) && (name.length > 0 || scene_.mNumMaterials > 1)) {
      material.Get(AI_MATKEY_COLOR_DIFFUSE, plain);
    }
    if (mesh.texture) plain = {1, 1, 1, 1};

    std::vector<int> kept(source.mNumVertices, -1);
    for (unsigned vertex = 0; vertex < source.mNumVertices; ++vertex) {
      const aiVector3D moved = transform * source.mVertices[vertex];
      const Point point(moved.x, moved.y, moved.z);
      if (!point.allFinite()) continue;
      kept[vertex] = mesh.vertices.size();
      const aiColor4D color = source.HasVertexColors(0) ? source.mColors[0][vertex] : plain;
      mesh.vertices.add(point, Color(color.r, color.g, color.b));
      if (!mesh.texture) continue;
      const Eigen::Vector2f coordinates(source.mTextureCoords[0][vertex].x, source.mTextureCoords[0][vertex].y);
      mesh.textureCoordinates.push_back(coordinates.allFinite() ? coordinates : Eigen::Vector2f::Zero());
    }
    normaliseColors(mesh.vertices.colors, false);
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
      if (face.mNumIndices != 3) continue;
      const Eigen::Vector3i corners(kept[face.mIndices[0]], kept[face.mIndices[1]], kept[face.mIndices[2]]);
      if (corners.minCoeff() >= 0) mesh.triangles.push_back(corners);
    }
    return mesh;
  }

  std::shared_ptr<const Image> textureOf(const aiMaterial& material) {
    aiString name;
    if (material.GetTexture(aiTextureType_DIFFUSE, 0, &name) != aiReturn_SUCCESS) return nullptr;
    std::shared_ptr<const Image>& texture = textures_[name.C_Str()];
    if (texture) return texture;
    try {
      // An embedded texture with no height is a whole image file, `mWidth` bytes long.
      const aiTexture* embedded = scene_.GetEmbeddedTexture(name.C_Str());
      // Materials are often written on Windows, or with a space after the name.
      std::string relative = name.C_Str();
      relative.erase(relative.find_last_not_of(" \t\r") + 1);
      std::ranges::replace(relative, '\\', '/');
      if (embedded == nullptr)
        (Path(relative).is_absolute() ? parts_.absolute : parts_.beside).insert(folder_ / relative);
      texture = std::make_shared<const Image>(
          decodeImage(embedded ? std::string(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth)
                               : readFile(folder_ / relative)));
    } catch (const InputError& error) {
      throw InputError(
          std::format("its texture \"{}\" is needed for its colours, but: {}", name.C_Str(), error.what()));
    }
    return texture;
  }

  const aiScene& scene_;
  Path folder_;
  MeshParts& parts_;
  std::map<std::string, std::shared_ptr<const Image>> textures_;
};

/// Rewrites the dialects of PLY and STL that exporters produce and Assimp rejects or misreads.
std::string inStandardForm(std::string_view extension, std::string bytes) {
  if (extension == ".ply") {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    constexpr std::string_view kPrefix = " diffuse_";
    const std::size_t headerEnd = bytes.find("end_header");
    const bool hasPlainColors = bytes.find(" red") < headerEnd;
    for (std::size_t at = 0; !hasPlainColors && (at = bytes.find(kPrefix, at)) < headerEnd;) {
      bytes.replace(at, kPrefix.size(), kPrefix.size(), ' ');
    }
  } else if (extension == ".stl") {
    // Assimp knows a binary file by its exact size, and text by its lower-case keywords.
    if (const auto size = binaryStlSize(bytes)) {
      bytes.resize(std::min<std::uint64_t>(bytes.size(), *size));
    } else {
      std::ranges::transform(bytes, bytes.begin(),
                             [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    }
  }
  return bytes;
}

/// Assimp's own validation rejects clouds, and its later steps trust the indices.
void requireValidIndices(const aiScene& scene) {
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      const auto isVertex = [&](unsigned index) { return index < mesh->mNumVertices; };
      if (face.mNumIndices == 0 || !std::ranges::all_of(std::span(face.mIndices, face.mNumIndices), isVertex)) {
        throw InputError("the mesh is damaged or truncated: a face names a vertex that it does not have");
      }
    }
  }
}

}  // namespace

bool isMeshExtension(std::string_view extension) {
  constexpr std::array<std::string_view, 7> kExtensions{".obj", ".stl", ".ply", ".dae", ".glb", ".gltf", ".off"};
  return std::ranges::find(kExtensions, extension) != kExtensions.end();
}

std::vector<Mesh> readMeshes(const Path& path) {
  MeshParts ignored;
  return readMeshes(path, ignored);
}

std::vector<Mesh> readMeshes(const Path& path, MeshParts& parts) {
  const std::string extension = extensionOf(path);
  const std::string bytes = inStandardForm(extension, readFile(path));
  requireWholeMesh(extension, bytes);
  Assimp::Importer importer;
  importer.SetIOHandler(new NotingFileSystem(parts.beside));
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  // The other formats name files beside them.
  const bool standsAlone = extension == ".ply" || extension == ".stl";
  const aiScene* scene = standsAlone ? importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension.c_str() + 1)
                                     : importer.ReadFile(path.string(), 0);
  if (scene != nullptr) {
    requireValidIndices(*scene);
    if (std::ranges::all_of(std::span(scene->mMeshes, scene->mNumMeshes), &aiMesh::HasFaces)) {
      // Without their normals, the corners that an STL or OBJ repeats for each face can be joined.
      scene =
          importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_DropNormals | aiProcess_JoinIdenticalVertices);
    }
  }
  if (scene == nullptr || scene->mRootNode == nullptr) {
    throw InputError(std::format("this is not a whole, valid {} file: {:.160}", extension, importer.GetErrorString()));
  }
  return MeshCollector(*scene, path.parent_path(), parts).collect();
}

}  // namespace fourtran
