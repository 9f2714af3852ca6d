#pragma once

#include "render/layer.h"
#include "render/prop.h"

namespace fourtran {

/// The outline of the selected voxel, and a cross on each that holds NaN or infinity.
class MarkerLayer final : public Layer {
 public:
  explicit MarkerLayer(vtkRenderer* renderer) : selected_(renderer, Finish::Flat), crosses_(renderer, Finish::Flat) {}
  void show(const Picture& picture) override;

 private:
  Prop selected_;
  Prop crosses_;
  std::shared_ptr<const HeatSurvey> built_;
};

}  // namespace fourtran
