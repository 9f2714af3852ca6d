#pragma once

#include <list>

#include "render/layer.h"
#include "render/prop.h"

namespace fourtran {

/// The answer: a solid gripper at the pick, a translucent one with a ghost of the object at the place, and a dashed
/// arc from one to the other.
class ActionLayer final : public Layer {
 public:
  explicit ActionLayer(vtkRenderer* renderer);
  void show(const Picture& picture) override;

  /// Where the gripper at the pick is drawn, if it is.
  std::optional<Pose> drawnPick() const;

 private:
  void buildGhost(const Answer& answer);

  vtkRenderer* renderer_;
  Prop pick_;
  Prop place_;
  Prop arc_;
  std::list<Prop> ghost_;
  std::shared_ptr<const Geometry> ghostGeometry_;
  std::shared_ptr<const Answer> built_;
};

}  // namespace fourtran
