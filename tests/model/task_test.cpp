#include "model/tasks/catalogue.h"
#include "model/tasks/judge.h"
#include "tests/support/suite.h"

namespace fourtran {

class TaskTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void expertSucceedsAndEverythingRanges() {
    for (const Task& task : bundledTasks()) {
      Random random(9);
      std::array<Eigen::AlignedBox3d, 2> places;
      std::array<std::array<int, 4>, 2> quadrants{};
      PoseGap widest;
      for (int seed = 0; seed < 100; ++seed) {
        const Scene scene = episodeScene(task, seed);
        const PickAndPlace action = expertAction(task, scene, random);
        QVERIFY(judge(task, scene, action).success());
        const PoseGap swing = gapBetween(action.pick, scene.objects[kPickedObject].pose * task.preferredGrasp);
        widest = {std::max(widest.metres, swing.metres), std::max(widest.radians, swing.radians)};
        for (const int index : {kPickedObject, kTargetObject}) {
          const SceneObject& object = scene.objects[index];
          places[index].extend(object.centre());
          ++quadrants[index][static_cast<int>(rollPitchYaw(object.pose.linear()).z() / (kPi / 2) + 2)];
        }
      }
      QCOMPARE_GT(degrees(widest.radians), 30.0);
      QCOMPARE_GT(widest.metres, 0.016);
      QCOMPARE_GT(gapBetween(task.graspAt(task.graspSwing), task.preferredGrasp).metres, 0.02);
      for (const int index : {kPickedObject, kTargetObject}) {
        QCOMPARE_GT(places[index].sizes().x(), 0.35);
        QCOMPARE_GT(places[index].sizes().y(), 0.55);
        QCOMPARE_GT(std::ranges::min(quadrants[index]), 10);
      }
    }
  }

  void nearMissesFail() {
    for (const Task& task : bundledTasks()) {
      const Scene scene = episodeScene(task, 1);
      const SceneObject& object = scene.objects[kPickedObject];
      const Pose goal = scene.objects[kTargetObject].pose * task.goals.front();
      const Point centre = goal * object.geometry->bounds().center();
      const auto succeeds = [&](const Pose& graspError, const Pose& placeError) {
        const Pose grasp = task.preferredGrasp * graspError;
        return judge(task, scene, {object.pose * grasp, placeError * goal * grasp}).success();
      };
      const Pose none = Pose::Identity();
      for (const double size : {9.0, 11.0}) {
        QCOMPARE(succeeds(poseOf({0, 0, size / 1000}), none), size < 10);
        QCOMPARE(succeeds(poseOf(Point::Zero(), turnX(radians(size))), none), size < 10);
        QCOMPARE(succeeds(none, poseOf({size / 1000, 0, 0})), size < 10);
        QCOMPARE(succeeds(none, turnAbout(centre, turnY(radians(size)))), size < 10);
      }
      QVERIFY(succeeds(poseOf(Point::Zero(), turnZ(kPi)), none));
      QVERIFY(!succeeds(task.preferredGrasp.inverse() * task.graspAt(radians(55)), none));
    }
  }

  void goalsTouchButDoNotPenetrate() {
    for (const Task& task : bundledTasks()) {
      const Scene scene = episodeScene(task, 1);
      const std::vector<Point>& held = scene.objects[kPickedObject].geometry->surface().points;
      const Mesh& target = scene.objects[kTargetObject].geometry->meshes().front();
      // The solid angle of a closed surface is 4π from inside and 0 from outside.
      const auto inside = [&](const Point& point) {
        double angle = 0;
        for (const Eigen::Vector3i& corners : target.triangles) {
          const auto toward = [&](int corner) {
            return Point((target.vertices.points[corners[corner]] - point).normalized());
          };
          const Point a = toward(0), b = toward(1), c = toward(2);
          angle += 2 * std::atan2(a.dot(b.cross(c)), 1 + a.dot(b) + b.dot(c) + c.dot(a));
        }
        return angle > 2 * kPi;
      };
      const auto sunkAt = [&](const Pose& goal, double lift) {
        int sunk = 0;
        for (std::size_t index = 0; index < held.size(); index += 7) {
          sunk += static_cast<int>(inside(goal * held[index] + Point(0, 0, lift)));
        }
        return sunk;
      };
      QCOMPARE(sunkAt(task.goals.front(), 0.001), 0);
      QCOMPARE(sunkAt(task.goals.back(), 0.001), 0);
      QCOMPARE_GT(sunkAt(task.goals.front(), -0.008), 0);
    }
  }
};

const bool kTaskTestRegistered = registerSuite<TaskTest>(__FILE__);

}  // namespace fourtran

#include "task_test.moc"
