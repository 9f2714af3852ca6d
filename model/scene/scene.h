#pragma once

#include <filesystem>
#include <string>
#include <variant>

#include "model/base/reading.h"
#include "model/scene/geometry.h"

namespace fourtran {

/// One of the shapes that the tasks are made of, in a colour.
struct BuiltInShape {
  std::string name;
  Color color;
};

/// Divides a cloud in two. It is given in a frame in which the cloud has `pose`. No point of the table is chosen.
struct Cut {
  /// The connected piece that is nearest a point, or all that is in a box.
  std::variant<Point, Eigen::AlignedBox3d> chosen;
  Pose pose = Pose::Identity();
  std::optional<SupportPlane> support;
  /// Whether the object is what the choice leaves.
  bool rest = false;
};

struct GeometryFile {
  std::filesystem::path path;
  /// Metres for each unit of the file.
  double scale = 1;
  /// Which step of an episode, or entry of a batch.
  int step = 0;
  Reading reading;
  /// Made one after another, if the object is part of the file's cloud.
  std::vector<Cut> cuts;
};

/// What was recorded beside an observation. Gripper poses are in the observation's own frame, so they move with it.
struct Record {
  /// As demonstrated.
  std::optional<Pose> pick;
  std::optional<Pose> place;
  /// What a rollout did, and whether that worked.
  std::optional<Pose> executedPick;
  std::optional<Pose> executedPlace;
  std::optional<bool> success;
  /// Which of the episode's frames was observed.
  int frame = 0;
  int frames = 1;
};

struct SceneObject {
  std::string name;
  /// Where the geometry came from, which is what a scene file keeps.
  std::variant<BuiltInShape, GeometryFile> source;
  std::shared_ptr<const Geometry> geometry;
  Pose pose = Pose::Identity();
  Record record;
  /// Above zero if its points are the filled voxels of a grid.
  double voxelSize = 0;

  /// The middle of its own bounding box, in the world. It turns about this point.
  Point centre() const { return pose * geometry->bounds().center(); }
  bool isCloud() const { return geometry->triangleCount() == 0; }
  Eigen::AlignedBox3d worldBounds() const { return geometry->bounds().transformed(pose); }
};

enum class Sensing : std::uint8_t {
  /// Four noisy depth cameras around the lattice, so objects hide each other and their own far sides.
  Cameras,
  /// Every surface, undersides too, without noise.
  Whole,
  /// One noisy colour and height map of the lattice, from straight above.
  TopDown,
};

/// As files and commands name them.
constexpr std::array kSensingNames{"cameras", "whole", "top-down"};

inline const char* nameOf(Sensing sensing) {
  return kSensingNames.at(static_cast<int>(sensing));
}
/// Throws InputError.
Sensing sensingNamed(std::string_view name);

/// Posed objects, and how they are observed. A policy never gets one: it gets `observe(scene)`.
struct Scene {
  std::vector<SceneObject> objects;
  Lattice lattice = Lattice::standard();
  std::optional<SupportPlane> support = SupportPlane(Point::UnitZ(), 0);
  Sensing sensing = Sensing::Cameras;
  std::uint64_t noiseSeed = 0;
};

/// The same scene always gives the same observation. Clouds are observations already, and pass through unchanged.
Observation observe(const Scene& scene);

}  // namespace fourtran
