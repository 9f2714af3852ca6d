#include "model/teach/coach.h"

#include <Eigen/Eigenvalues>

#include <ranges>

#include "model/scene/hand.h"
#include "model/tasks/contact.h"

namespace fourtran {
namespace {

Point upOf(const Scene& scene) {
  return scene.support ? Point(scene.support->normal()) : Point::UnitZ();
}

/// Of the surface within a few millimetres, on either side.
Point normalNear(const SceneObject& object, const Point& point) {
  const Point local = object.pose.inverse() * point;
  Eigen::Matrix3d scatter = Eigen::Matrix3d::Zero();
  for (const Point& other : object.geometry->surface().points) {
    const Point offset = other - local;
    if (offset.norm() < 0.012) scatter += std::exp(-offset.norm() / 0.003) * offset * offset.transpose();
  }
  return object.pose.linear() * Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>(scatter).eigenvectors().col(0);
}

Rotation gripperAlong(const Point& approach, const Point& closing) {
  Rotation axes;
  axes << closing.cross(approach), closing, approach;
  return axes;
}

/// Closing along the normal from every side, or coming straight down or along the normal with every twist.
std::vector<Rotation> orientationsAt(const Point& normal, const Point& up) {
  constexpr int kTurns = 24;
  const Point level = up - normal * normal.dot(up);
  const Point down = level.norm() > 0.1 ? Point(-level.normalized()) : normal.unitOrthogonal();
  std::vector<Rotation> orientations;
  for (int turn = 0; turn < kTurns; ++turn) {
    const double angle = 2 * kPi * turn / kTurns;
    orientations.emplace_back(gripperAlong(down, normal) * turnY(angle));
    for (const Point& approach : {Point(-up), Point(turn % 2 == 0 ? normal : Point(-normal))}) {
      orientations.emplace_back(gripperAlong(approach, approach.unitOrthogonal()) * turnZ(angle / 2));
    }
  }
  return orientations;
}

}  // namespace

Draft graspNear(const Scene& scene, int object, const Point& point) {
  const SceneObject& picked = scene.objects[object];
  const Contacts contacts(scene);
  const Point up = upOf(scene);
  const auto gripAt = [&](const Pose& pose, double opening) {
    const auto grip = contacts.close(scene, pose, opening);
    return grip && grip->object == object && grip->firm() ? grip : std::nullopt;
  };
  std::vector<std::pair<double, Pose>> ranked;
  for (const Rotation& orientation : orientationsAt(normalNear(picked, point), up)) {
    for (const double depth : {0.0, 0.012, -0.012, -0.025, -0.04}) {
      for (const double opening : {kNarrowestOpening, 2 * kWidestOpening / 3, 1.6 * kWidestOpening}) {
        const Pose over = poseOf(point, orientation) * poseOf({0, 0, depth});
        const auto grip = gripAt(over, opening);
        if (!grip || grip->opening > 0.8 * kWidestOpening) continue;
        const Pose centred = over * poseOf({0, grip->offCentre, 0});
        // Not by the very edge.
        if (!gripAt(centred * poseOf({0, 0, -0.008}), grip->opening + 0.01)) continue;
        const double cost =
            up.dot(orientation.col(2)) + 15 * (centred.translation() - point).norm() + 2 * (1 - grip->squareness);
        ranked.emplace_back(cost, centred);
      }
    }
  }
  std::ranges::stable_sort(ranked, {}, &std::pair<double, Pose>::first);
  const auto holds = [&](const Pose& pose) {
    return contacts.pickFailure(scene, object, pose, openingAt(picked, pose)).empty();
  };
  const auto found = std::ranges::find_if(ranked, holds, &std::pair<double, Pose>::second);
  const Pose fallback = poseOf(point, orientationsAt(normalNear(picked, point), up).front());
  return {object, picked.pose.inverse() * (found != ranked.end() ? found->second : fallback)};
}

Draft graspOnTop(const Scene& scene, int object, const Point& point) {
  const SceneObject& picked = scene.objects[object];
  const auto graspAt = [&](int step) {
    return Pose(picked.pose.inverse() * poseOf(point, turnZ(radians(5 * step)) * pointingDown()));
  };
  const int narrowest = std::ranges::min(std::views::iota(0, 36), {}, [&](int step) {
    return openingFor(picked.geometry->surface().points, graspAt(step));
  });
  return {.object = object, .grasp = graspAt(narrowest), .planar = true};
}

Draft lowered(const Scene& scene, const Draft& draft) {
  constexpr double kStepMetres = 0.0005;
  const Contacts contacts(scene);
  const Pose step = poseOf(-kStepMetres * upOf(scene));
  Pose pose = draft.placed(scene);
  while (scene.lattice.bounds().contains(pose * scene.objects[draft.object].geometry->bounds().center()) &&
         !contacts.touched(scene, contacts.solidOf(draft.object), step * pose, draft.object)) {
    pose = step * pose;
  }
  return draft.placedAt(scene, pose);
}

std::string flawOf(const Scene& scene, const Draft& draft) {
  const SceneObject& object = scene.objects[draft.object];
  if (object.isCloud()) return {};
  const Contacts contacts(scene);
  const PickAndPlace action = draft.action(scene);
  if (draft.planar) {
    if (action.pick.linear()(2, 2) > -0.99) return "the gripper does not point down";
    return contacts.objectUnder(scene, action.pick) == draft.object ? ""
                                                                    : "the gripper does not come down on the object";
  }
  const double opening = openingAt(object, action.pick);
  const std::string failure = contacts.pickFailure(scene, draft.object, action.pick, opening);
  return failure.empty() && draft.goal ? contacts.placeFailure(scene, draft.object, action, opening) : failure;
}

}  // namespace fourtran
