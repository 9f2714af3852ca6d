#include "model/tasks/task.h"

#include "model/tasks/shapes.h"

namespace fourtran {
namespace {

constexpr double kGapMetres = 0.025;
constexpr std::uint32_t kEpisodeStream = 101;
constexpr std::uint32_t kDemonstrationStream = 102;

/// A part turned as it will lie, with its centre over the origin.
struct Footprint {
  SceneObject object;
  double radius = 0;
};

std::vector<Task::Part> partsOf(const Task& task) {
  std::vector parts{task.object, task.target};
  parts.insert(parts.end(), task.distractors.begin(), task.distractors.end());
  return parts;
}

SceneObject objectOf(const Task::Part& part, std::size_t color) {
  const BuiltInShape shape{part.shape, part.colors[color]};
  return {.name = part.label, .source = shape, .geometry = makeShape(shape)};
}

Footprint drawPart(const Task::Part& part, Attitude attitude, Random& random) {
  Footprint footprint{objectOf(part, random.below(countOf(part.colors)))};
  SceneObject& object = footprint.object;
  object.pose.linear() = attitude == Attitude::Upright ? turnZ(random.uniform(0, 2 * kPi)) : random.rotation();
  object.pose.translation().head<2>() = -object.centre().head<2>();
  double lowest = 1;
  for (const Point& vertex : object.geometry->meshes().front().vertices.points) {
    const Point point = object.pose * vertex;
    footprint.radius = std::max(footprint.radius, point.head<2>().norm() + part.headroom);
    lowest = std::min(lowest, point.z());
  }
  object.pose.translation().z() = (attitude == Attitude::Upright ? 0 : random.uniform(0.02, 0.1)) - lowest;
  return footprint;
}

Scene drawScene(const Task& task, Attitude attitude, Random& random) {
  std::vector<Footprint> parts;
  for (const Task::Part& part : partsOf(task)) parts.push_back(drawPart(part, attitude, random));

  Scene scene{.noiseSeed = random.seed() >> 32};
  const Eigen::Vector2d halfExtent = scene.lattice.bounds().sizes().head<2>() / 2;
  std::vector<Point> places;
  // Starting again after any overlap makes every clear layout equally likely.
  while (places.size() < parts.size()) {
    const double radius = parts[places.size()].radius;
    Point place = Point::Zero();
    for (int axis = 0; axis < 2; ++axis) place[axis] = random.uniform(-1, 1) * (halfExtent[axis] - radius);
    bool clear = true;
    for (int other = 0; other < countOf(places); ++other) {
      clear = clear && (place - places[other]).norm() >= radius + parts[other].radius + kGapMetres;
    }
    places.push_back(place);
    if (!clear) places.clear();
  }
  for (int index = 0; index < countOf(parts); ++index) {
    scene.objects.emplace_back(parts[index].object).pose.pretranslate(places[index]);
  }
  return scene;
}

}  // namespace

Scene episodeScene(const Task& task, std::uint64_t seed, Attitude attitude) {
  Random random(seed, kEpisodeStream);
  return drawScene(task, attitude, random);
}

Scene showcaseScene(const Task& task) {
  Scene scene;
  for (const Task::Part& part : partsOf(task)) {
    SceneObject& object = scene.objects.emplace_back(objectOf(part, 2 * scene.objects.size() % part.colors.size()));
    object.pose = poseOf({part.shownAt.x(), part.shownAt.y(), 0}, turnZ(radians(part.shownAt.z())));
  }
  return scene;
}

PickAndPlace expertAction(const Task& task, const Scene& scene, Random& random) {
  const double first = random.uniform();
  const Pose grasp = task.graspAt(task.graspSwing * (first - random.uniform()));
  return {scene.objects[kPickedObject].pose * grasp, scene.objects[kTargetObject].pose * task.goals.front() * grasp};
}

std::vector<Demonstration> demonstrate(const Task& task, int count, std::uint64_t seed,
                                       std::span<const Sensing> sensings) {
  Random random(seed, kDemonstrationStream);
  std::vector<Demonstration> demonstrations;
  for (int index = 0; index < count; ++index) {
    Scene scene = drawScene(task, Attitude::Upright, random);
    const auto [pick, place] = expertAction(task, scene, random);
    DemonstratedStep step{.pick = pick, .place = place};
    for (const Sensing sensing : sensings) {
      scene.sensing = sensing;
      step.views.push_back(observe(scene));
    }
    demonstrations.push_back({std::move(step)});
  }
  return demonstrations;
}

}  // namespace fourtran
