#pragma once

#include "render/layer.h"
#include "render/plots/log_scale.h"
#include "render/prop.h"

namespace fourtran {

/// Of the cubes that draw a difference. They are left out below its low end.
constexpr LogScale kDifferenceScale{-3, 0};
Color differenceColor(double level, const Theme& theme);

/// The grippers that symmetry predicts, as open forks; a field's difference, as cubes; and the box that is being drawn.
class LabLayer final : public Layer {
 public:
  /// What is on `overlay` shows through objects.
  LabLayer(vtkRenderer* renderer, vtkRenderer* overlay);
  void show(const Picture& picture) override;

  std::optional<Pose> drawnPick() const { return pick_.drawnPose(); }

 private:
  Prop pick_;
  Prop place_;
  Prop cubes_;
  Prop box_;
  std::pair<std::shared_ptr<const FieldDifference>, Theme> built_;
};

}  // namespace fourtran
