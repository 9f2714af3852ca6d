#include "model/io/geometry_file.h"

#include "model/io/cloud_file.h"
#include "model/io/mesh_file.h"
#include "model/scene/workspace.h"

namespace fourtran {
namespace {

/// Data sets give every object's file the same name, and name its folder instead.
std::string objectName(const Path& path) {
  constexpr std::array<std::string_view, 5> kAnonymous{"textured", "nontextured", "textured_simple", "model", "mesh"};
  const std::string stem = path.stem().string();
  return std::ranges::count(kAnonymous, stem) > 0
             ? std::filesystem::absolute(path).lexically_normal().parent_path().filename().string()
             : stem;
}

}  // namespace

OversizedError::OversizedError(const Path& path, const Eigen::Vector3d& size)
    : FileError(path,
                std::format("it measures {:.4g} x {:.4g} x {:.4g} m, which fits no workspace; it may be in millimetres",
                            size.x(), size.y(), size.z())),
      path_(path) {}

FileKind kindOf(const Path& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".json") return FileKind::Scene;
  if (extension == ".safetensors") return FileKind::Checkpoint;
  if (extension == ".npz" || isMeshExtension(extension)) return FileKind::Geometry;
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) readFile(path);
  throw FileError(
      path,
      "this kind of file cannot be opened. Scenes are .json, checkpoints .safetensors, clouds .ply or .npz, "
      "and meshes .obj, .stl, .ply, .dae, .glb, .gltf or .off");
}

std::shared_ptr<const Geometry> readGeometry(const GeometryFile& source) {
  return aboutFile(source.path, [&] {
    if (kindOf(source.path) != FileKind::Geometry) {
      throw InputError("this is a scene or a checkpoint, not a mesh or a cloud");
    }
    std::vector<Mesh> meshes;
    if (extensionOf(source.path) == ".npz") {
      meshes.emplace_back(readCloudFile(source.path).cloud);
    } else {
      meshes = readMeshes(source.path);
    }
    // Beside triangles, a part without any is a stray line or point of the model.
    const bool hasTriangles = std::ranges::any_of(meshes, [](const Mesh& mesh) { return !mesh.triangles.empty(); });
    std::erase_if(meshes,
                  [&](const Mesh& mesh) { return hasTriangles ? mesh.triangles.empty() : mesh.vertices.size() == 0; });
    if (meshes.empty()) throw InputError("the file holds no geometry");
    for (Mesh& mesh : meshes) {
      for (Point& point : mesh.vertices.points) point *= source.scale;
    }
    return std::make_shared<const Geometry>(std::move(meshes));
  });
}

void addGeometryFile(Scene& scene, const GeometryFile& source) {
  SceneObject object{.name = objectName(source.path),
                     .source = GeometryFile{std::filesystem::absolute(source.path), source.scale},
                     .geometry = readGeometry(source)};
  const Geometry& geometry = *object.geometry;
  if (object.isCloud() && scene.objects.empty()) {
    const Workspace workspace = aboutFile(source.path, [&] { return fitWorkspace(geometry.surface().points); });
    scene.lattice = workspace.lattice;
    scene.support = workspace.support;
  } else if (geometry.bounds().sizes().maxCoeff() > kLongestSide * scene.lattice.spacing) {
    throw OversizedError(source.path, geometry.bounds().sizes());
  } else {
    object.pose = freePlaceFor(geometry, scene);
  }
  scene.objects.push_back(std::move(object));
}

}  // namespace fourtran
