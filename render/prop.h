#pragma once

#include <vtkSmartPointer.h>

#include "model/scene/geometry.h"

class vtkActor;
class vtkRenderer;

namespace fourtran {

enum class Finish : std::uint8_t {
  /// Lit, with a soft highlight.
  Satin,
  /// Mostly its own colour from every side, so that it can be read against a legend.
  Glowing,
  /// Exactly its own colour.
  Flat,
  Translucent,
  /// Bright, with a sharp highlight that shows the form of something small.
  Glossy,
  /// Only its back faces, flat.
  Outline,
  /// Flat, and a little see-through from both sides.
  Film,
};

/// One mesh on a renderer, for as long as this lives. A mesh without triangles is drawn as points.
class Prop {
 public:
  Prop(vtkRenderer* renderer, Finish finish);
  Prop(vtkRenderer* renderer, Finish finish, const Mesh& mesh);
  /// Draws the same mesh as `original`, without a second copy of it.
  Prop(const Prop& original, Finish finish);
  Prop(const Prop&) = delete;
  Prop& operator=(const Prop&) = delete;
  ~Prop();

  /// Without `normals`, it works out its own if its finish needs them.
  void setMesh(const Mesh& mesh, Points normals = {});
  /// After `setMesh`, with a whole number from 0 for each vertex. Lower ranks are drawn in front of higher ones,
  /// wherever they lie. It is for a renderer of its own.
  void stackBy(std::span<const float> ranks);
  /// Each pair of points is one line.
  void setLines(Points ends, float widthPixels);
  /// One colour in place of the mesh's own.
  void setColor(const Color& color);
  void setTransform(const Eigen::Matrix4d& transform);
  void setPose(const Pose& pose) { setTransform(pose.matrix()); }
  void setVisible(bool visible);
  /// Read back from the renderer; nothing if it is hidden.
  std::optional<Pose> drawnPose() const;

 private:
  Finish finish_;
  vtkSmartPointer<vtkRenderer> renderer_;
  vtkSmartPointer<vtkActor> actor_;
};

/// Adds one face of a cube: `face` is 0 to 2 for +x, +y and +z, and 3 to 5 for their opposites.
void addCubeFace(Mesh& mesh, const Point& centre, double side, int face, const Color& color);
/// Adds the two ends of each of its twelve edges.
void addBoxLines(std::vector<Point>& ends, const Eigen::AlignedBox3d& box);
void addCube(Mesh& mesh, const Point& centre, double side, const Color& color);

}  // namespace fourtran
