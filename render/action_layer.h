#pragma once

#include <list>

#include "render/layer.h"
#include "render/prop.h"

namespace fourtran {

/// The answer: a solid gripper at the pick, a translucent one with a ghost of the object at the place, and a dashed
/// arc from one to the other. The phase's other actions are paler.
class ActionLayer final : public Layer {
 public:
  explicit ActionLayer(vtkRenderer* renderer);
  void show(const Picture& picture) override;

  /// Where the gripper at the pick is drawn, if it is.
  std::optional<Pose> drawnPick() const { return pick_.drawnPose(); }
  std::optional<Pose> drawnPlace() const { return place_.drawnPose(); }

 private:
  void buildGhost(const Answer& answer);
  void open(double opening);
  void play(const Playing& playing, const Answer& answer);
  void showAlternatives(const Picture& picture);

  vtkRenderer* renderer_;
  Prop pick_;
  Prop place_;
  Prop arc_;
  /// Of the fingers as they are drawn.
  double opening_ = 0;
  double answerOpening_ = 0;
  std::list<Prop> ghost_;
  /// The ghost's pose in the frame of the gripper that holds it.
  Pose heldPose_ = Pose::Identity();
  std::list<Prop> others_;
  std::shared_ptr<const Geometry> ghostGeometry_;
  std::shared_ptr<const Answer> built_;
  std::tuple<std::shared_ptr<const Answer>, std::shared_ptr<const std::vector<Alternative>>, Layers, Color>
      builtOthers_;
};

}  // namespace fourtran
