#pragma once

#include <functional>
#include <map>

#include "model/base/random.h"
#include "model/scene/loft.h"
#include "model/scene/scene.h"
#include "model/tasks/verdict.h"

namespace fourtran {

/// The turns about its centre that leave a shape as it was.
enum class ShapeSymmetry : std::uint8_t {
  None,
  /// Any turn about z.
  Round,
  /// The cube's 24.
  Cubic,
};

using ShapeMakers = std::map<std::string, Loft (*)(const Color&)>;

/// Shapes that are called FAMILY:DETAILS. They throw InputError if the details name none.
using ShapeFamilies = std::map<std::string, Loft (*)(std::string_view details, const Color&)>;

/// A task may keep some of its shapes from the demonstrations.
enum class Purpose : std::uint8_t { Demonstration, Trial };

/// Objects to pick, a target to place them on, and distractors. It is data; layouts, the expert and the judge are
/// shared by all tasks.
struct Task {
  enum class Role : std::uint8_t {
    Distractor,
    /// It may be picked in the object's place.
    Spare,
    /// The object rests on it, so it is laid out with the object.
    Stand,
  };

  struct Part {
    std::string label;
    /// One is drawn for each episode. A built-in shape's geometry is made then.
    std::vector<SceneObject> looks;
    /// Where it stands in the showcase: x and y in metres, and yaw in degrees.
    Eigen::Vector3d shownAt = Eigen::Vector3d::Zero();
    Role role = Role::Distractor;
    /// Room that is kept free around the part, beyond its own footprint.
    double headroom = 0;
    /// Its pose when it stands upright at the origin.
    Pose upright = Pose::Identity();
  };

  /// How one object is grasped, in its own frame, and its valid final poses, in the target's.
  struct Fit {
    std::vector<Pose> grasps;
    std::vector<Pose> goals;
  };

  std::string name;
  /// One line that tells a new user what to do.
  std::string hint;
  /// The shapes that are its own.
  ShapeMakers shapes;
  ShapeFamilies families;
  Part object;
  Part target;
  std::vector<Part> others;

  ShapeSymmetry symmetry = ShapeSymmetry::None;
  /// The expert's, in the object's frame. It favours the middle of the list. The judge accepts any grasp that holds.
  std::vector<Pose> grasps;
  /// Whether the expert also comes from every side that the symmetry about z makes alike.
  bool graspsAllRound = false;

  /// The first object's valid final poses, in the target's frame. The expert aims for the first.
  std::vector<Pose> goals;
  /// Each further object goes this far along z from where the one before it was left.
  double stackingMetres = 0;
  int steps = 1;
  /// Whether a pose of the object in the target's frame does the job. Without it, the pose must be near a goal.
  std::function<bool(const Pose&)> achieves;
  /// What went wrong if it does not, as a clause.
  std::string miss;
  /// For `train`, if the fit is too close for the usual one.
  std::optional<int> bandLimit;
  /// False if the meshes cannot tell what touches what. A grasp must then be near one of `grasps`.
  bool judgesContact = true;

  /// Whether it is done from above, on a height map. The gripper then holds whatever it comes down on, and goes down
  /// until what it holds is at rest, so that heights and contacts are not judged.
  bool planar = false;
  /// For a task whose shapes differ between episodes: changes the built-in shapes of a scene's objects.
  std::function<void(std::vector<BuiltInShape>&, Purpose, Random&)> chooseShapes;
  /// For such a task, in place of `grasps` and `goals`.
  std::function<Fit(const Scene&, int object)> fitOf;
  /// Whether all its steps are taken whatever happens, and each object that ends in its place counts.
  bool scoresPieces = false;

  PoseGap tolerance() const { return planar ? kPlanarTolerance : kSuccessTolerance; }
  const Pose& preferredGrasp() const { return grasps[grasps.size() / 2]; }
  /// In the order of a scene's objects.
  std::vector<Part> parts() const;
};

/// Where a task's scene keeps its two main parts.
constexpr int kPickedObject = 0;
constexpr int kTargetObject = 1;

/// A built-in shape, in each of these colours.
std::vector<SceneObject> looksOf(const std::string& shape, const std::vector<Color>& colors);

/// Evenly along a family of grasps, whose parameter runs from -1 to 1.
std::vector<Pose> graspsAlong(const std::function<Pose(double)>& family);

}  // namespace fourtran
