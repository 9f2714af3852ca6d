#pragma once

#include <list>

#include "render/layer.h"
#include "render/prop.h"

namespace fourtran {

/// The scene's meshes and clouds, with their shadows.
class ObjectLayer final : public Layer {
 public:
  explicit ObjectLayer(vtkRenderer* renderer) : renderer_(renderer) {}
  void show(const Picture& picture) override;

 private:
  struct Drawn {
    std::shared_ptr<const Geometry> geometry;
    std::list<Prop> bodies;
    std::list<Prop> shadows;
  };

  vtkRenderer* renderer_;
  std::list<Drawn> objects_;
};

/// The voxels that the policy saw. Only their exposed faces are drawn, which is several times faster than whole cubes.
class VoxelLayer final : public Layer {
 public:
  explicit VoxelLayer(vtkRenderer* renderer) : faces_(renderer, Finish::Satin) {}
  void show(const Picture& picture) override;

 private:
  Prop faces_;
  std::shared_ptr<const StageVoxels> built_;
};

}  // namespace fourtran
