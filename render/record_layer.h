#pragma once

#include <list>

#include "render/layer.h"
#include "render/prop.h"

namespace fourtran {

/// The poses that were recorded with an observation: demonstrated ones as open blue forks, wide enough to show around a
/// prediction that agrees, and executed ones as amber lines.
class RecordLayer final : public Layer {
 public:
  explicit RecordLayer(vtkRenderer* renderer);
  void show(const Picture& picture) override;

  /// Where the demonstrated pick is drawn, if it is.
  std::optional<Pose> drawnPick() const { return pick_.drawnPose(); }

 private:
  Prop pick_;
  Prop place_;
  Prop executed_;
};

/// An open gripper of thin bars, which shows around a solid one in the same pose.
Mesh forkMesh();

/// The record of the first object that has poses, moved to the world; empty if none has.
Record worldRecord(const Scene& scene);

}  // namespace fourtran
