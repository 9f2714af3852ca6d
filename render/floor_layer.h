#pragma once

#include "render/layer.h"
#include "render/prop.h"

namespace fourtran {

/// The support plane, fading into the backdrop, with a 10 cm grid over the workspace.
class FloorLayer final : public Layer {
 public:
  explicit FloorLayer(vtkRenderer* renderer) : disc_(renderer, Finish::Flat), grid_(renderer, Finish::Flat) {}
  void show(const Picture& picture) override;
  /// Call before each frame. From below, the floor would hide the scene.
  void prepare(const Point& eye) { disc_.setVisible(support_ && support_->signedDistance(eye) > 0); }

 private:
  Prop disc_;
  Prop grid_;
  std::optional<SupportPlane> support_;
  std::optional<std::pair<Lattice, Theme>> built_;
};

/// Its xy plane is the support plane, or the bottom of the workspace if there is none, and its origin is under the
/// workspace's middle.
Pose floorFrame(const Scene& scene);

}  // namespace fourtran
