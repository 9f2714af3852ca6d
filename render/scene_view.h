#pragma once

#include "render/action_layer.h"
#include "render/floor_layer.h"
#include "render/gizmo.h"
#include "render/heat_layer.h"
#include "render/object_layer.h"
#include "render/record_layer.h"

namespace fourtran {

/// Lights and all the 3D layers, on a renderer of its own that any render window can take.
class SceneView {
 public:
  SceneView();
  ~SceneView();

  void show(const Picture& picture);

  vtkRenderer& renderer() const;
  Gizmo& gizmo() { return gizmo_; }
  const RecordLayer& record() const { return record_; }
  const ActionLayer& action() const { return action_; }

 private:
  vtkSmartPointer<vtkRenderer> renderer_;
  FloorLayer floor_;
  ObjectLayer objects_;
  VoxelLayer voxels_;
  HeatLayer heat_;
  RecordLayer record_;
  ActionLayer action_;
  Gizmo gizmo_;
};

}  // namespace fourtran
