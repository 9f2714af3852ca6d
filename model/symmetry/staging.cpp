#include "model/symmetry/staging.h"

#include "model/base/error.h"
#include "model/scene/cloud_parts.h"
#include "model/scene/workspace.h"

namespace fourtran {
namespace {

using Box = Eigen::AlignedBox3d;

/// To the middle of a 240th of a cell. A point on a voxel's face would fall to either side, as float32 rounds it.
Point offFaces(const Point& point, const Lattice& grid) {
  const double step = grid.spacing / 240;
  return grid.corner() + step * (((point - grid.corner()) / step).array().floor() + 0.5).matrix();
}

/// A policy may cut the table off at a fixed height, so nothing is turned to below this.
double lowestHeight(const Lattice& grid, const Scene& scene) {
  if (!scene.support || scene.support->normal().z() < 0.99) return -1e9;
  const double table = scene.support->projection(grid.centre).z() + grid.spacing;
  return table < grid.bounds().max().z() - 6 * grid.spacing ? table : -1e9;
}

/// The largest cube about `pivot` that is clear of the border and above `lowest`. It is unbounded along an axis that
/// the group does not move along.
Box cubeAbout(const Point& pivot, const Lattice& grid, double lowest, const RotationGroup& group) {
  Eigen::Vector3d room =
      (pivot - grid.bounds().min()).cwiseMin(grid.bounds().max() - pivot).array() - grid.borderDepth() * grid.spacing;
  room.z() = std::min(room.z(), pivot.z() - lowest);
  Point half = Point::Constant(1e9);
  half(group.shiftAxes()).setConstant(room(group.shiftAxes()).minCoeff());
  return {Point(pivot - half), Point(pivot + half)};
}

/// Where the whole scene is turned.
struct Arena {
  Point pivot;
  Box cube;
  /// Whether rotations that keep the grid's shape may turn about its exact centre instead.
  bool centred = false;
};

Arena arenaIn(const Lattice& grid, double lowest, const RotationGroup& group) {
  const Point pivot = pivotOf(grid, group);
  // A half turn about the centre mirrors the pivot's height.
  Arena best{pivot, cubeAbout(pivot, grid, lowest + std::max(0.0, 2 * (pivot.z() - grid.centre.z())), group), true};
  // Much of the grid may lie under the table. Steps of four voxels keep to a pooling layer's blocks.
  for (int steps = 1; 4 * steps < grid.size.z() / 2; ++steps) {
    const Point raised = pivot + 4 * steps * grid.spacing * Point::UnitZ();
    const Box cube = cubeAbout(raised, grid, lowest, group);
    if (cube.sizes().x() > (best.centred ? 1.5 : 1) * std::max(0.0, best.cube.sizes().x())) best = {raised, cube};
  }
  return best;
}

/// For a policy that has no grid: all of the cloud, lifted until no turn takes it under the table.
Arena arenaAround(const Cloud& cloud, const Lattice& grid, double lowest, const RotationGroup& group) {
  Box bounds;
  for (const Point& point : cloud.points) bounds.extend(point);
  const double half = bounds.sizes().maxCoeff() / 2 + grid.spacing;
  const Point middle(grid.centre.x(), grid.centre.y(), std::max(grid.centre.z(), lowest + half));
  const Point pivot = grid.corner() + grid.spacing * Point(grid.coordinatesOf(middle).array().ceil());
  Point reach = Point::Constant(1e9);
  reach(group.shiftAxes()).setConstant(half);
  return {pivot, {Point(pivot - reach), Point(pivot + reach)}};
}

/// The shift by whole blocks of voxels that brings most of the cloud into `cube`, the pick among it if it can be.
Point shiftInto(const Box& cube, const Cloud& cloud, const Decision& decision, const RotationGroup& group) {
  const double spacing = decision.pick.field->lattice(Level::Fine).spacing;
  const Point pick = decision.pick.gripper().translation();
  Box bounds;
  for (const Point& point : cloud.points) bounds.extend(point);
  const Point place = (decision.motion() * decision.pick.gripper()).translation();
  Point best = Point::Zero();
  std::pair<bool, std::ptrdiff_t> most{false, -1};
  for (const Point& middle : std::array<Point, 4>{cube.center(), bounds.center(), (pick + place) / 2, pick}) {
    Point shift = Point::Zero();
    for (const int axis : group.shiftAxes())
      shift[axis] = spacing * std::round((cube.center() - middle)[axis] / spacing);
    const auto inside = [&](const Point& point) { return cube.contains(point + shift); };
    const auto count = std::ranges::count_if(cloud.points, inside);
    if (const std::pair kept{count > 0 && inside(pick), count}; kept > most) {
      most = kept;
      best = shift;
    }
  }
  return best;
}

/// An object, and the ball about its pivot that is turned.
struct Actor {
  SceneObject object;
  Point pivot;
  Point action;
  double radius = 0;

  /// A ball that has to be smaller keeps to the action.
  void limitTo(double most) {
    if (radius <= most) return;
    pivot += std::min(1.0, (radius - most) / std::max(1e-9, (action - pivot).norm())) * (action - pivot);
    radius = most;
  }
};

Actor actorOf(const Scene& scene, int index, const Point& action) {
  Actor actor{scene.objects[index], {}, action};
  SceneObject& object = actor.object;
  const auto* file = std::get_if<GeometryFile>(&object.source);
  const bool chosenByUser = file != nullptr && !file->cuts.empty() && !file->cuts.back().rest;
  if (object.isCloud() && !chosenByUser) {
    try {
      object = partOf(object, {action, object.pose, scene.support});
    } catch (const InputError&) {
      throw NoAction("the cloud has no point above the table");
    }
  }
  actor.pivot = object.centre();
  for (const Point& point : object.geometry->surface().points) {
    actor.radius = std::max(actor.radius, (object.pose * point - actor.pivot).norm() + 1e-6);
  }
  return actor;
}

std::vector<Actor> actorsOf(const Scene& scene, const Reference& reference) {
  const Decision& decision = reference.decision();
  const int picked = reference.carrier(Phase::Pick);
  std::vector actors{actorOf(scene, picked, decision.pick.gripper().translation())};
  if (!reference.places() || !decision.place) return actors;
  const int target = reference.carrier(Phase::Place);
  const Actor second = actorOf(scene, target, decision.place->gripper().translation());
  // One cloud may hold both.
  if (target != picked || !second.pivot.isApprox(actors.front().pivot)) actors.push_back(second);
  return actors;
}

/// Where parts can turn: clear of the grid's faces, and of the table.
Box roomIn(const Lattice& grid, const Scene& scene) {
  Box room(Point(grid.bounds().min().array() + 2 * grid.spacing),
           Point(grid.bounds().max().array() - 2 * grid.spacing));
  room.min().z() = std::max(room.min().z(), lowestHeight(grid, scene));
  return room;
}

}  // namespace

Staging Staging::ofWhole(const Policy& policy, const Scene& scene, const Observation& observation,
                         const Decision& decision) {
  const RotationGroup& group = policy.symmetry();
  const Lattice grid = decision.pick.field->lattice(Level::Fine);
  const Cloud all = observation.foreground();
  Staging staging;
  staging.latticeTurns_ = policy.followsLattice();
  if (all.size() == 0) throw NoAction("no point is above the table");
  const double lowest = group.isPlanar() ? -1e9 : lowestHeight(grid, scene);
  const auto [pivot, cube, centred] = staging.latticeTurns_ ? Arena{grid.centre, observation.lattice().bounds()}
                                      : isBarePoses(*decision.pick.field) ? arenaAround(all, grid, lowest, group)
                                                                          : arenaIn(grid, lowest, group);
  staging.whole_ = true;
  if (policy.seesFromAbove()) staging.table_ = observation.support();
  staging.pivots_ = {pivot};
  if (centred) staging.grid_ = grid;
  const Point shift = staging.latticeTurns_ ? Point::Zero() : shiftInto(cube, all, decision, group);
  Cloud& kept = staging.clouds_.emplace_back();
  for (int index = 0; index < all.size(); ++index) {
    if (cube.contains(all.points[index] + shift))
      kept.add(offFaces(all.points[index] + shift, grid), all.colors[index]);
  }
  if (kept.size() == 0) throw NoAction("no point above the table fits inside the policy's grid, clear of its border");
  staging.shareExcluded_ = 1 - static_cast<double>(kept.size()) / all.size();
  staging.scene_ = movedScene(scene, poseOf(shift));
  staging.scene_.lattice = scene.lattice;
  // Objects stand at the bottom of a workspace, where their errors would pass for the border's.
  if (staging.latticeTurns_) {
    staging.scene_.lattice.size =
        (scene.lattice.size.array() + 2 * (scene.lattice.size.minCoeff() / 4 + 2)).min(kLongestSide);
  }
  staging.scene_.sensing = Sensing::Whole;
  return staging;
}

Staging Staging::ofPair(const Policy& policy, const Scene& scene, const Reference& reference) {
  constexpr double kAmpleMetres = 0.25;
  const std::span<const int> axes = policy.symmetry().shiftAxes();
  const Lattice grid = reference.decision().pick.field->lattice(Level::Fine);
  std::vector<Actor> actors = actorsOf(scene, reference);
  const double largest = kLongestSide * scene.lattice.spacing - 2 * kAmpleMetres;
  const Box room = policy.followsLattice()
                       ? Box(Point(grid.centre.array() - largest / 2), Point(grid.centre.array() + largest / 2))
                       : roomIn(grid, scene);
  const int along = std::ranges::max(axes, {}, [&](int axis) { return room.sizes()[axis] + (axis == 1 ? 1e-6 : 0); });
  const double length = room.sizes()[along];
  const double leastGap = (Reference::kContextVoxels + 1) * grid.spacing;
  if (length < leastGap + 12 * grid.spacing) actors.resize(1);
  for (Actor& actor : actors) actor.limitTo(room.sizes()(axes).minCoeff() / 2);
  double span = 2 * actors[0].radius;
  if (actors.size() == 2) {
    const double both = (length - leastGap) / 2;
    actors[0].limitTo(std::max(both / 2, both - actors[1].radius));
    actors[1].limitTo(both - actors[0].radius);
    span = std::min(length, 2 * (actors[0].radius + actors[1].radius) + std::max(leastGap, kAmpleMetres));
  }

  Staging staging;
  staging.scene_ = {.lattice = scene.lattice, .support = {}, .sensing = Sensing::Whole};
  if (policy.seesFromAbove()) staging.table_ = staging.scene_.support = scene.support;
  Box taken;
  double points = 0;
  double kept = 0;
  for (Actor& actor : actors) {
    Point home = actor.pivot;
    home(axes) = room.center()(axes);
    home[along] += (&actor == &actors.front() ? -1 : 1) * (span / 2 - actor.radius);
    SceneObject& object = staging.scene_.objects.emplace_back(actor.object);
    object.pose.pretranslate(home - actor.pivot);
    const Cloud& surface = object.geometry->surface();
    Cloud& cloud = staging.clouds_.emplace_back();
    for (int index = 0; index < surface.size(); ++index) {
      const Point point = object.pose * surface.points[index];
      if ((point - home).norm() <= actor.radius) cloud.add(point, surface.colors[index]);
    }
    staging.pivots_.push_back(home);
    Point& slack = staging.slacks_.emplace_back(Point::Zero());
    slack(axes) = (room.sizes()(axes).array() / 2 - actor.radius).max(0).min(4 * grid.spacing);
    if (actors.size() == 2) slack[along] = 0;
    taken.extend(Box(Point(home.array() - actor.radius), Point(home.array() + actor.radius)));
    points += surface.size();
    kept += cloud.size();
  }
  if (staging.clouds_.front().size() == 0) throw NoAction("the policy's grid has no room to turn the picked object in");
  staging.shareExcluded_ = 1 - kept / points;
  if (policy.followsLattice()) {
    Lattice& lattice = staging.scene_.lattice;
    lattice.centre = taken.center();
    lattice.size = ((taken.sizes().array() + kAmpleMetres) / lattice.spacing).cast<int>().min(kLongestSide);
  }
  return staging;
}

Pose Staging::turn(int part, const Rotation& rotation) const {
  const bool keepsShape =
      grid_ && (rotation.cwiseAbs() * grid_->size.cast<double>()).isApprox(grid_->size.cast<double>());
  return turnAbout(keepsShape ? grid_->centre : pivots_.at(part), rotation);
}

Pose Staging::randomMotion(int part, const RotationGroup& group, Random& random) const {
  const Pose turned = turn(part, group.randomRotation(random));
  Point shift = slacks_.at(part);
  for (double& along : shift) along *= random.uniform(-1, 1);
  return poseOf(shift) * turned;
}

Observation Staging::observed(std::span<const Pose> motions) const {
  Cloud moved;
  for (int part = 0; part < parts(); ++part) {
    const Cloud& cloud = clouds_[part];
    for (int index = 0; index < cloud.size(); ++index)
      moved.add(motions[part] * cloud.points[index], cloud.colors[index]);
  }
  // A shift alone leaves the lattice behind, or it would test nothing.
  return {std::move(moved), latticeTurns_ ? scene_.lattice.moved(turn(0, motions[0].linear())) : scene_.lattice,
          movedPlane(table_, whole_ ? motions[0] : Pose::Identity())};
}

Scene Staging::posed(std::span<const Pose> motions) const {
  Scene scene = whole_ ? movedScene(scene_, motions[0]) : scene_;
  scene.lattice = latticeTurns_ ? scene_.lattice.moved(turn(0, motions[0].linear())) : scene_.lattice;
  for (int part = 0; !whole_ && part < parts(); ++part)
    scene.objects[part].pose = motions[part] * scene.objects[part].pose;
  return scene;
}

Reference Staging::reference(const Policy& policy, const ChosenTolerances& chosen, const std::stop_token& stop) const {
  std::vector<Part> parts;
  parts.reserve(clouds_.size());
  for (const Cloud& cloud : clouds_) parts.emplace_back(cloud.points);
  Decision decision = decidePrecisely(policy, observed(std::vector(clouds_.size(), Pose::Identity())), stop);
  return {policy, std::move(decision), std::move(parts), chosen};
}

}  // namespace fourtran
