#include "model/teach/taught_task.h"

#include <ranges>

#include "model/tasks/episode.h"

namespace fourtran {
namespace {

constexpr double kSameSurfaceMetres = 0.006;

std::pair<const Geometry*, const Geometry*> pairOf(const TaughtStep& step) {
  return {step.scene.objects[step.draft.object].geometry.get(), step.scene.objects[step.draft.target].geometry.get()};
}

int indexOf(const Scene& scene, const Geometry* geometry) {
  const auto is = [&](const SceneObject& object) { return object.geometry.get() == geometry; };
  return static_cast<int>(std::ranges::find_if(scene.objects, is) - scene.objects.begin());
}

double lowestOf(const SceneObject& object) {
  double lowest = INFINITY;
  for (const Mesh& mesh : object.geometry->meshes()) {
    for (const Point& vertex : mesh.vertices.points) lowest = std::min(lowest, (object.pose * vertex).z());
  }
  return lowest;
}

/// Whether `motion` leaves the surface where it was.
bool mapsToItself(const Geometry& geometry, const Pose& motion) {
  const std::vector<Point>& surface = geometry.surface().points;
  for (std::size_t index = 0; index < surface.size(); index += 1 + surface.size() / 400) {
    const Point moved = motion * surface[index];
    if (std::ranges::none_of(surface,
                             [&](const Point& point) { return (point - moved).norm() < kSameSurfaceMetres; })) {
      return false;
    }
  }
  return true;
}

/// The turn about the target's upright axis that brings one point round to another's side.
Pose swingBetween(const Point& from, const Point& to, const Geometry& target, const Point& up) {
  const Point pivot = target.bounds().center();
  const Point first = up.cross(from - pivot);
  const Point second = up.cross(to - pivot);
  return turnAbout(pivot, rotationFromVector(std::atan2(up.dot(first.cross(second)), first.dot(second)) * up));
}

}  // namespace

std::string whyNotShuffled(const Scene& scene) {
  if (scene.objects.size() < 2) return "it takes two objects";
  if (std::ranges::any_of(scene.objects, &SceneObject::isCloud)) return "a recorded cloud cannot be laid out anew";
  if (scene.support && !scene.support->isApprox(SupportPlane(Point::UnitZ(), 0)))
    return "the table is not the plane z = 0";
  return {};
}

TaughtSteps stepsFor(const Scene& scene, const TaughtSteps& steps) {
  TaughtSteps kept;
  for (const auto& step : steps | std::views::reverse) {
    const auto [object, target] = pairOf(*step);
    const bool present = std::max(indexOf(scene, object), indexOf(scene, target)) < countOf(scene.objects);
    if (present && (kept.empty() || pairOf(*step) == pairOf(*kept.front()))) kept.push_back(step);
  }
  return kept;
}

bool arePlanar(const TaughtSteps& steps) {
  return std::ranges::all_of(steps, [](const auto& step) { return step->draft.planar; });
}

Task taughtTask(const Scene& scene, const TaughtSteps& steps) {
  const TaughtSteps shown = stepsFor(scene, steps);
  const int object = shown.empty() ? kPickedObject : indexOf(scene, pairOf(*shown.front()).first);
  const int target = shown.empty() ? kTargetObject : indexOf(scene, pairOf(*shown.front()).second);
  Task task{.name = "taught", .miss = "the object is not where a demonstration left it"};
  for (int index = 0; index < countOf(scene.objects); ++index) {
    SceneObject own = scene.objects[index];
    // As it stood in the first demonstration, so that a seed is the same episode whatever is shown now.
    if (!shown.empty()) {
      const Scene& first = shown.back()->scene;
      if (const int there = indexOf(first, own.geometry.get()); there < countOf(first.objects))
        own.pose = first.objects[there].pose;
    }
    Task::Part& part = index == object ? task.object : index == target ? task.target : task.others.emplace_back();
    part = {.label = own.name, .looks = {own}, .upright = own.pose};
    // Whatever it lay on or hung from, it is stood on the table.
    part.upright.translation().z() -= lowestOf(own);
  }
  const std::shared_ptr<const Geometry> geometry = scene.objects[object].geometry;
  task.target.headroom = std::min(geometry->bounds().sizes().maxCoeff() / 2, 0.06);
  task.planar = !shown.empty() && arePlanar(shown);
  // One that fails a contact is no standard, unless there is no other.
  task.judgesContact = shown.empty() || std::ranges::any_of(shown, [](const auto& step) { return step->flaw.empty(); });
  for (const auto& step : shown) {
    if (task.judgesContact && !step->flaw.empty()) continue;
    task.grasps.push_back(step->draft.grasp);
    task.goals.push_back(step->draft.goal.value_or(Pose::Identity()));
  }
  task.achieves = [geometry, base = scene.objects[target].geometry, goals = task.goals, tolerance = task.tolerance(),
                   up = Point(task.target.upright.linear().row(2))](const Pose& pose) {
    const Pose centre = poseOf(geometry->bounds().center());
    return std::ranges::any_of(goals, [&](const Pose& goal) {
      const Pose swing = swingBetween(goal * centre.translation(), pose * centre.translation(), *base, up);
      return gapBetween(pose * centre, goal * centre).within(tolerance) ||
             mapsToItself(*geometry, goal.inverse() * pose) || mapsToItself(*base, pose * goal.inverse()) ||
             (mapsToItself(*base, swing) && mapsToItself(*geometry, (swing * goal).inverse() * pose));
    });
  };
  return task;
}

std::vector<Demonstration> demonstrationsOf(const TaughtSteps& steps, std::span<const Sensing> sensings) {
  std::vector<Demonstration> demonstrations;
  for (const auto& step : steps) {
    demonstrations.push_back({recordStep(step->scene, step->draft.action(step->scene), sensings)});
  }
  return demonstrations;
}

}  // namespace fourtran
