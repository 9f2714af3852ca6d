#include "render/object_layer.h"

#include "render/floor_layer.h"
#include "render/stage_voxels.h"

namespace fourtran {
namespace {

/// Null unless the picture asks for voxels and the policy gave some.
const Voxels* shownVoxels(const Picture& picture) {
  return picture.layers.voxels && picture.voxels ? &picture.voxels->voxels : nullptr;
}

/// Presses the world onto the floor, along a light that is nearly overhead.
Eigen::Matrix4d shadowProjection(const Scene& scene) {
  Eigen::Matrix4d flatten = Eigen::Matrix4d::Identity();
  flatten.col(2) << -0.25, 0.2, 1e-4, 0;
  flatten(2, 3) = -0.002;
  return floorFrame(scene).matrix() * flatten * floorFrame(scene).inverse().matrix();
}

Mesh exposedFaces(const Voxels& voxels) {
  const Lattice& lattice = voxels.lattice;
  std::vector<bool> occupied(lattice.cellCount());
  for (const int cell : voxels.cells) occupied[cell] = true;
  Mesh mesh;
  for (int voxel = 0; voxel < voxels.size(); ++voxel) {
    const Cell cell = lattice.cellOf(voxels.cells[voxel]);
    for (int face = 0; face < 6; ++face) {
      const Cell beside = cell + (face < 3 ? 1 : -1) * Cell::Unit(face % 3);
      if (lattice.contains(beside) && occupied[lattice.indexOf(beside)]) continue;
      addCubeFace(mesh, lattice.centreOf(cell), lattice.spacing, face, voxels.colors[voxel]);
    }
  }
  return mesh;
}

/// With gaps to see through.
Mesh spacedCubes(const Voxels& voxels) {
  Mesh mesh;
  for (int voxel = 0; voxel < voxels.size(); ++voxel)
    addCube(mesh, voxels.centroids[voxel], 0.55 * voxels.lattice.spacing, voxels.colors[voxel]);
  return mesh;
}

Voxels voxelsOfGrid(const SceneObject& object) {
  const Cloud& cloud = object.geometry->surface();
  const Eigen::AlignedBox3d& bounds = object.geometry->bounds();
  Voxels voxels{
      .lattice = {bounds.center(), (bounds.sizes().array() / object.voxelSize + 1.5).cast<int>(), object.voxelSize},
      .colors = cloud.colors};
  for (const Point& point : cloud.points)
    voxels.cells.push_back(voxels.lattice.indexOf(voxels.lattice.nearestCell(point)));
  return voxels;
}

}  // namespace

void ObjectLayer::show(const Picture& picture) {
  const Eigen::Matrix4d projection = shadowProjection(picture.scene);
  std::list<Drawn> unused = std::exchange(objects_, {});
  for (const SceneObject& object : picture.scene.objects) {
    if (const auto found = std::ranges::find(unused, object.geometry, &Drawn::geometry); found != unused.end()) {
      objects_.splice(objects_.end(), unused, found);
    } else if (object.voxelSize > 0) {
      objects_.emplace_back(object.geometry)
          .bodies.emplace_back(renderer_, Finish::Satin, exposedFaces(voxelsOfGrid(object)));
    } else {
      Drawn& made = objects_.emplace_back(object.geometry);
      for (const Mesh& mesh : object.geometry->meshes()) {
        Prop& body = made.bodies.emplace_back(renderer_, mesh.triangles.empty() ? Finish::Flat : Finish::Satin, mesh);
        // Scanners without colour write zeros.
        if (object.isCloud() &&
            std::ranges::all_of(mesh.vertices.colors, [](const Color& color) { return color.isZero(); })) {
          body.setColor(Color::Constant(0.55F));
        }
        if (!mesh.triangles.empty()) made.shadows.emplace_back(body, Finish::Flat);
      }
    }
    for (Prop& body : objects_.back().bodies) {
      body.setPose(object.pose);
      body.setVisible(shownVoxels(picture) == nullptr);
    }
    for (Prop& shadow : objects_.back().shadows) {
      shadow.setTransform(projection * object.pose.matrix());
      shadow.setColor(toColor(picture.theme.shadow));
      shadow.setVisible(picture.showsTable());
    }
  }
}

void VoxelLayer::show(const Picture& picture) {
  const Voxels* voxels = shownVoxels(picture);
  faces_.setVisible(voxels != nullptr);
  if (voxels == nullptr || built_ == picture.voxels) return;
  built_ = picture.voxels;
  faces_.setMesh(built_->thinned ? spacedCubes(*voxels) : exposedFaces(*voxels));
}

}  // namespace fourtran
