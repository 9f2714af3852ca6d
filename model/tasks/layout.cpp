#include "model/tasks/layout.h"

#include <format>

#include "model/base/error.h"
#include "model/tasks/catalogue.h"

namespace fourtran {
namespace {

constexpr double kGapMetres = 0.025;
/// Tumbled, a hand may come from any side.
constexpr double kHandRoomMetres = 0.03;
constexpr std::uint32_t kEpisodeStream = 101;

/// Objects that are laid out as one, turned as they will lie, with the first one's centre over the origin.
struct Footprint {
  std::vector<int> objects;
  double radius = 0;
};

SceneObject objectOf(const Task::Part& part, std::size_t look) {
  SceneObject object = part.looks[look];
  object.name = part.label;
  object.pose = part.upright;
  if (!object.geometry) object.geometry = makeShape(std::get<BuiltInShape>(object.source));
  return object;
}

void addCorners(const Geometry& geometry, const Pose& pose, std::vector<Point>& corners) {
  for (const Mesh& mesh : geometry.meshes()) {
    for (const Point& vertex : mesh.vertices.points) corners.push_back(pose * vertex);
  }
}

/// The corners of the objects, and of whatever will be placed on them if that needs room too.
std::vector<Point> cornersOf(const Task& task, const Scene& scene, const std::vector<int>& objects, Attitude attitude) {
  std::vector<Point> corners;
  for (const int index : objects) addCorners(*scene.objects[index].geometry, scene.objects[index].pose, corners);
  if (attitude == Attitude::Upright || objects.front() != kTargetObject) return corners;
  for (const Pose& goal : task.goals) {
    const Pose last = goal * poseOf({0, 0, (task.steps - 1) * task.stackingMetres});
    addCorners(*scene.objects[kPickedObject].geometry, scene.objects[kTargetObject].pose * last, corners);
  }
  return corners;
}

void moveAll(Scene& scene, const std::vector<int>& objects, const Pose& motion) {
  for (const int index : objects) scene.objects[index].pose = motion * scene.objects[index].pose;
}

Scene emptyScene(const Task& task) {
  return task.planar ? Scene{.lattice = Lattice::tabletop(), .sensing = Sensing::TopDown} : Scene();
}

void chooseShapes(const Task& task, std::vector<SceneObject>& objects, Purpose purpose, Random& random) {
  std::vector<BuiltInShape> shapes;
  shapes.reserve(objects.size());
  for (const SceneObject& object : objects) shapes.push_back(std::get<BuiltInShape>(object.source));
  task.chooseShapes(shapes, purpose, random);
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    objects[index].source = shapes[index];
    objects[index].geometry = makeShape(shapes[index]);
  }
}

/// Turns the objects at random and brings them over the origin. Returns the radius that they cover.
double turnAtRandom(const Task& task, Scene& scene, const std::vector<int>& objects, Attitude attitude,
                    Random& random) {
  const bool upright = attitude == Attitude::Upright;
  moveAll(scene, objects, poseOf(Point::Zero(), upright ? turnZ(random.uniform(0, 2 * kPi)) : random.rotation()));
  Point shift = -scene.objects[objects.front()].centre();
  double radius = 0;
  Eigen::AlignedBox3d bounds;
  for (const Point& corner : cornersOf(task, scene, objects, attitude)) {
    radius = std::max(radius, (corner + shift).head<2>().norm());
    bounds.extend(corner);
  }
  shift.z() = 0;
  if (!upright) {
    const double spare = scene.lattice.bounds().max().z() - bounds.sizes().z();
    shift.z() = std::min(random.uniform(0.02, 0.1), spare / 2) - bounds.min().z();
  }
  moveAll(scene, objects, poseOf(shift));
  return radius;
}

std::vector<Point> scatter(const std::vector<Footprint>& footprints, const Lattice& lattice, Random& random) {
  constexpr int kMostDraws = 2'000'000;
  const Eigen::Vector2d halfExtent = lattice.bounds().sizes().head<2>() / 2;
  std::vector<Point> places;
  // Starting again after any overlap makes every clear layout equally likely.
  for (int draw = 0; places.size() < footprints.size(); ++draw) {
    const double radius = footprints[places.size()].radius;
    if (draw == kMostDraws || radius > halfExtent.minCoeff()) {
      throw InputError(
          std::format("the objects are too large or too many to be laid out in the workspace of {:.0f} x {:.0f} mm",
                      2000 * halfExtent.x(), 2000 * halfExtent.y()));
    }
    Point place = Point::Zero();
    for (int axis = 0; axis < 2; ++axis) place[axis] = random.uniform(-1, 1) * (halfExtent[axis] - radius);
    bool clear = true;
    for (int other = 0; other < countOf(places); ++other) {
      clear = clear && (place - places[other]).norm() >= radius + footprints[other].radius + kGapMetres;
    }
    places.push_back(place);
    if (!clear) places.clear();
  }
  return places;
}

}  // namespace

Scene drawScene(const Task& task, Attitude attitude, Random& random, Purpose purpose) {
  if (task.planar && attitude == Attitude::Tumbled) throw InputError("a planar task's objects cannot be tumbled");
  const std::vector<Task::Part> parts = task.parts();
  Scene scene = emptyScene(task);
  if (attitude == Attitude::Tumbled) scene.support.reset();
  for (const Task::Part& part : parts) scene.objects.push_back(objectOf(part, random.below(countOf(part.looks))));
  if (task.chooseShapes) chooseShapes(task, scene.objects, purpose, random);

  std::vector<Footprint> footprints;
  for (int index = 0; index < countOf(parts); ++index) {
    (parts[index].role == Task::Role::Stand ? footprints.front() : footprints.emplace_back()).objects.push_back(index);
  }
  for (Footprint& footprint : footprints) {
    const int first = footprint.objects.front();
    const bool handled = first <= kTargetObject || parts[first].role == Task::Role::Spare;
    const double handRoom = handled && attitude == Attitude::Tumbled ? kHandRoomMetres : 0;
    footprint.radius =
        turnAtRandom(task, scene, footprint.objects, attitude, random) + std::max(parts[first].headroom, handRoom);
  }
  scene.noiseSeed = random.seed() >> 32;
  const std::vector<Point> places = scatter(footprints, scene.lattice, random);
  for (int index = 0; index < countOf(places); ++index)
    moveAll(scene, footprints[index].objects, poseOf(places[index]));
  return scene;
}

Scene episodeScene(const Task& task, std::uint64_t seed, Attitude attitude) {
  Random random(seed, kEpisodeStream);
  return drawScene(task, attitude, random);
}

Scene showcaseScene(const Task& task) {
  Scene scene = emptyScene(task);
  for (const Task::Part& part : task.parts()) {
    SceneObject& object = scene.objects.emplace_back(objectOf(part, 2 * scene.objects.size() % part.looks.size()));
    const Eigen::Vector3d& at = part.role == Task::Role::Stand ? task.object.shownAt : part.shownAt;
    object.pose = poseOf({at.x(), at.y(), 0}, turnZ(radians(at.z()))) * object.pose;
  }
  return scene;
}

}  // namespace fourtran
