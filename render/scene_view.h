#pragma once

#include "render/action_layer.h"
#include "render/floor_layer.h"
#include "render/gizmo.h"
#include "render/glyph_layer.h"
#include "render/heat_layer.h"
#include "render/lab_layer.h"
#include "render/marker_layer.h"
#include "render/object_layer.h"
#include "render/record_layer.h"

class vtkRenderWindow;

namespace fourtran {

/// Lights and all the 3D layers, on renderers of its own that any render window can take.
class SceneView {
 public:
  SceneView();
  ~SceneView();

  void show(const Picture& picture);

  void addTo(vtkRenderWindow& window) const;
  void removeFrom(vtkRenderWindow& window) const;
  /// Call before each frame. The window may hold only a `part` of the view's pixels, given in fractions of them.
  void prepare(const Viewpoint& viewpoint, const QSizeF& pixels, bool atRest, const QRectF& part = {0, 0, 1, 1});
  /// Multiplies the width of the lines and dots that it now holds.
  void thicken(double factor) const;

  Gizmo& gizmo() { return gizmo_; }
  const RecordLayer& record() const { return record_; }
  const LabLayer& lab() const { return lab_; }
  const ActionLayer& action() const { return action_; }

 private:
  vtkSmartPointer<vtkRenderer> renderer_;
  /// Each is drawn over the one before. Likely cells are often inside an object, or between the fingers.
  vtkSmartPointer<vtkRenderer> film_;
  vtkSmartPointer<vtkRenderer> overlay_;
  vtkSmartPointer<vtkRenderer> top_;
  FloorLayer floor_;
  ObjectLayer objects_;
  VoxelLayer voxels_;
  HeatLayer heat_;
  GlyphLayer glyphs_;
  MarkerLayer markers_;
  RecordLayer record_;
  ActionLayer action_;
  Gizmo gizmo_;
  LabLayer lab_;
};

}  // namespace fourtran
