#include <set>

#include "model/tasks/cloud_judge.h"
#include "model/tasks/evaluation.h"
#include "tests/support/suite.h"

namespace fourtran {

class TaskTest : public QObject {
  Q_OBJECT

  /// The expert's preferred action on a task's first step, and ways to spoil it.
  struct Attempt {
    explicit Attempt(const char* name, std::uint64_t seed = 1)
        : task(taskNamed(name)),
          episode(task, episodeScene(task, seed)),
          object(episode.scene().objects[kPickedObject].pose),
          goal(episode.scene().objects[kTargetObject].pose * task.goals.front()) {}

    /// The errors are in the gripper's frame, and in the object's at its goal.
    PickAndPlace action(const Pose& graspError, const Pose& placeError) const {
      const Pose grasp = task.preferredGrasp() * graspError;
      return {object * grasp, goal * placeError * grasp};
    }
    QString grasping(const Pose& error) const { return failureOf(action(error, Pose::Identity())); }
    QString placing(const Pose& error) const { return failureOf(action(Pose::Identity(), error)); }
    QString lifting(double millimetres) const {
      return placing(poseOf(goal.linear().transpose() * Point(0, 0, millimetres / 1000)));
    }
    QString failureOf(const PickAndPlace& action) const {
      return QString::fromStdString(episode.judge(action).failure);
    }

    const Task& task;
    Episode episode;
    Pose object;
    Pose goal;
  };

  static Pose turned(const Rotation& rotation) { return poseOf(Point::Zero(), rotation); }

  static void addTasks() {
    QTest::addColumn<QByteArray>("name");
    for (const Task& task : bundledTasks()) {
      if (!task.planar) QTest::newRow(task.name.c_str()) << QByteArray(task.name.c_str());
    }
  }

 private Q_SLOTS:
  void expertSucceedsAndEverythingRanges_data() { addTasks(); }

  void expertSucceedsAndEverythingRanges() {
    QFETCH(const QByteArray, name);
    const Task& task = taskNamed(name.toStdString());
    Random random(9);
    const Actor expert = [&](const Episode& episode) { return episode.expertAction(random); };
    std::array<Eigen::AlignedBox3d, 2> places;
    std::array<Point, 2> headings{Point::Zero(), Point::Zero()};
    Eigen::AlignedBox3d grasps;
    for (int seed = 0; seed < 40; ++seed) {
      const Scene scene = episodeScene(task, seed);
      const Rollout rollout = rollOut(task, scene, seed, expert);
      QVERIFY2(rollout.success(), rollout.verdicts.back().failure.c_str());
      QCOMPARE(rollout.verdicts.size(), task.steps);
      QVERIFY(rollout.verdicts.back().place.within({1e-9, 1e-6}) && rollout.verdicts.back().pick.within({1e-9, 1e-6}));
      QVERIFY(rollOut(task, episodeScene(task, seed, Attitude::Tumbled), seed, expert).success());
      grasps.extend(rollout.scene.objects[rollout.verdicts.back().object].pose.inverse() *
                    rollout.action->pick.translation());
      for (const int index : {kPickedObject, kTargetObject}) {
        places[index].extend(scene.objects[index].centre());
        headings[index] += scene.objects[index].pose.linear().col(1) / 40;
      }
    }
    QCOMPARE_GT(grasps.diagonal().norm(), 0.008);
    for (const int index : {kPickedObject, kTargetObject}) {
      QCOMPARE_GT(places[index].sizes().x(), 0.2);
      QCOMPARE_GT(places[index].sizes().y(), 0.4);
      QCOMPARE_LT(headings[index].norm(), 0.4);
    }
  }

  void nearMissesFail_data() { addTasks(); }

  void nearMissesFail() {
    QFETCH(const QByteArray, name);
    const Attempt attempt(name.constData());
    QCOMPARE(attempt.grasping(turned(turnZ(kPi))), "");
    QCOMPARE(attempt.grasping(poseOf({0, 0.005, 0})), "");
    VERIFY_CONTAINS(attempt.grasping(poseOf({0, 0.0145, 0})), "the hand hits");
    VERIFY_CONTAINS(attempt.grasping(poseOf({0, 0, -0.03})), "close on nothing");
    QVERIFY(!attempt.grasping(turned(turnZ(radians(90))) * poseOf({0, 0.02, 0})).isEmpty());
    // Every goal rests on something.
    QCOMPARE(attempt.lifting(-2), "");
    VERIFY_CONTAINS(attempt.lifting(-5), "sinks into");
    QCOMPARE(attempt.lifting(1), "");
    QVERIFY(!attempt.lifting(40).isEmpty());
    if (attempt.task.achieves) return;
    QCOMPARE(attempt.lifting(11), QString::fromStdString(attempt.task.miss));
  }

  void theSpokeMustBeThroughTheHandle() {
    const Attempt attempt("place-cups");
    // The mug's y runs along the spoke, whose tip is 42 mm farther out.
    QCOMPARE(attempt.placing(poseOf({0, -0.03, 0})), "");
    VERIFY_CONTAINS(attempt.placing(poseOf({0, -0.034, 0})), "no spoke");
    VERIFY_CONTAINS(attempt.placing(poseOf({-0.024, 0, 0})), "no spoke");
    VERIFY_CONTAINS(attempt.placing(poseOf({0, 0.045, 0})), "sinks into “Mug tree”");
    for (const Pose& goal : attempt.task.goals)
      QCOMPARE(attempt.placing(attempt.task.goals.front().inverse() * goal), "");
  }

  void onlyTheTealSlotWillDo() {
    std::set<std::string> racks;
    for (int seed = 0; seed < 12; ++seed) {
      const Attempt attempt("put-plate", seed);
      const SceneObject& rack = attempt.episode.scene().objects[kTargetObject];
      racks.insert(std::get<BuiltInShape>(rack.source).name);
      const Cloud& surface = rack.geometry->surface();
      const Point middle = attempt.task.goals.front() * Point(0, 0, 0.0125);
      for (int index = 0; index < surface.size(); ++index) {
        const Point& point = surface.points[index];
        if (point.z() > 0.02) QCOMPARE(surface.colors[index].x() < 0.2, std::abs(point.y() - middle.y()) < 0.035);
      }
      for (const double pitch : {-0.078, 0.078}) VERIFY_CONTAINS(attempt.placing(poseOf({0, 0, pitch})), "teal slot");
    }
    QCOMPARE(racks.size(), 3);
  }

  void symmetriesCostNothingButTheHandStillCounts() {
    const Attempt blocks("stack-blocks");
    const auto aboutCentre = [](const Rotation& rotation) { return turnAbout({0, 0, 0.025}, rotation); };
    QVERIFY(
        blocks.episode.judge(blocks.action(Pose::Identity(), aboutCentre(turnZ(kPi / 2)))).place.within({1e-9, 1e-6}));
    QCOMPARE(blocks.placing(aboutCentre(turnZ(radians(99)))), "");
    VERIFY_CONTAINS(blocks.placing(aboutCentre(turnZ(radians(101)))), "not squarely");
    VERIFY_CONTAINS(blocks.placing(aboutCentre(turnY(kPi))), "as it places");
    VERIFY_CONTAINS(blocks.grasping(turned(turnY(kPi))), "as it picks");
    const Attempt wine("stack-wine");
    QCOMPARE(wine.placing(turned(turnZ(0.7))), "");
    VERIFY_CONTAINS(wine.grasping(poseOf({0.028, 0, 0})), "the hand hits “Wine rack” as it places");
  }

  void slantedFacesSlip() {
    const Scene scene = episodeScene(taskNamed("stack-blocks"), 1);
    const auto failureAt = [&](double twist) {
      const Pose pick = scene.objects[0].pose * poseOf({0, 0, 0.04}, turnZ(radians(twist)) * turnX(kPi));
      return Contacts(scene).pickFailure(scene, 0, pick, 0.08);
    };
    QCOMPARE(failureAt(29), "");
    QCOMPARE(failureAt(31), "the fingers would slip");
  }

  void theSecondStepBuildsOnTheFirst() {
    Attempt attempt("stack-blocks");
    Episode& episode = attempt.episode;
    const auto moving = [&](int object, const Pose& to) {
      const Pose& grasp = attempt.task.preferredGrasp();
      return PickAndPlace{episode.scene().objects[object].pose * grasp, to * grasp};
    };
    VERIFY_CONTAINS(attempt.failureOf(moving(5, attempt.goal)), "close on “Blue block 1”");
    QVERIFY(!episode.act(moving(5, attempt.goal)).success() && episode.placedGaps().empty());
    const Pose first = attempt.goal * poseOf({0.008, 0, 0});
    QVERIFY(episode.act(moving(3, first)).success() && !episode.finished());
    VERIFY_POSE_NEAR(episode.scene().objects[3].pose, first, 1e-6, 1e-4);
    const Pose up = poseOf({0, 0, 0.05});
    VERIFY_CONTAINS(attempt.failureOf(moving(3, first * up)), "close on “Red block 3”");
    VERIFY_CONTAINS(attempt.failureOf(moving(0, attempt.goal)), "not squarely");
    VERIFY_CONTAINS(attempt.failureOf(moving(0, attempt.goal * poseOf({-0.004, 0, 0.05}))), "not squarely");
    QVERIFY(episode.act(moving(0, first * poseOf({0.008, 0, 0.05}))).success() && episode.finished());
  }

  void aPolicyWithNoActionFailsTheEpisodeAlone() {
    const Task& task = taskNamed("stack-cups");
    const Rollout rollout =
        rollOut(task, episodeScene(task, 0), 0, [](const Episode&) -> PickAndPlace { throw NoAction("nothing"); });
    QVERIFY(!rollout.success() && !rollout.action && std::isnan(Score::of({&rollout, 1}).placeError.metres));
  }

  void intervalsAreWilsons() {
    // From Newcombe (1998), Statistics in Medicine 17, table I.
    for (const auto& [successes, episodes, low, high] : {std::tuple(81, 263, 0.2553, 0.3662),
                                                         {15, 148, 0.0624, 0.1605},
                                                         {0, 20, 0.0, 0.1611},
                                                         {1, 29, 0.0061, 0.1718}}) {
      std::vector<Rollout> rollouts(episodes, {.verdicts = {{.failure = "failed"}}});
      std::fill_n(rollouts.begin(), successes, Rollout{.verdicts = {Verdict()}, .successes = {PoseGap()}});
      const Score score = Score::of(rollouts);
      QCOMPARE_LT(std::max(std::abs(score.interval[0] - low), std::abs(score.interval[1] - high)), 6e-5);
    }
  }

  void solidsCrossWhereBoxesOverlap() {
    const Solid cube(makeShape({"block", Color::Ones()})->meshes());
    Random random(3);
    for (int trial = 0; trial < 200; ++trial) {
      const Point shift = random.normalVector(0.03);
      const Rotation turn = cubeRotations()[random.below(24)];
      QCOMPARE(cube.crosses(cube, poseOf(shift) * turnAbout({0, 0, 0.025}, turn)), shift.cwiseAbs().maxCoeff() < 0.05);
    }
    QCOMPARE(cube.firstHit({0.1, 0, 0.025}, {0, 0, 0.025})->along, 0.75);
    QVERIFY(!cube.firstHit({0.1, 0, 0.025}, {0.03, 0, 0.025}));
  }

  void aDemonstrationAcceptsAnotherGraspOfItsObject() {
    const Task& task = taskNamed("place-cups");
    const Attempt attempt("place-cups");
    const PickAndPlace shown = attempt.action(Pose::Identity(), Pose::Identity());
    const DemonstratedStep step = recordStep(attempt.episode.scene(), shown, std::array{Sensing::Cameras});
    const Pose aside = task.preferredGrasp().inverse() * task.grasps.front();
    QVERIFY(judge(step, attempt.action(aside, Pose::Identity())).success());
    QVERIFY(!judge(step, attempt.action(aside * poseOf({0, 0, 0.04}), Pose::Identity())).success());
    QVERIFY(!judge(step, attempt.action(aside, poseOf({0.011, 0, 0}))).success());
    const Pose toOtherMug = attempt.episode.scene().objects[2].pose * attempt.object.inverse();
    QVERIFY(!judge(step, {toOtherMug * shown.pick, shown.place * shown.pick.inverse() * toOtherMug * shown.pick})
                 .success());
  }
};

const bool kTaskTestRegistered = registerSuite<TaskTest>(__FILE__);

}  // namespace fourtran

#include "task_test.moc"
