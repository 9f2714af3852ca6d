#include "model/symmetry/check.h"
#include "app/sources.h"
#include "model/tasks/catalogue.h"
#include "tests/support/formula_policy.h"
#include "tests/support/suite.h"

namespace fourtran {

/// Verdicts and diagnoses, on policies whose symmetry is known.
class CheckTest : public QObject {
  Q_OBJECT

  static Check checkOf(const Policy& policy) { return Check::of(policy, threeLumps(), {}); }

 private Q_SLOTS:
  void checkpointsOfSymmetricObjectsPass() {
    for (const Task& task : bundledTasks()) {
      if (task.symmetry == ShapeSymmetry::None) continue;
      const Check check = Check::of(*loadPolicy(task.name).policy, episodeScene(task, 11), {});
      QVERIFY2(check.verdict == SymmetryVerdict::Approximate, (task.name + ": " + check.summary()).c_str());
    }
  }

  void bundledCheckpointsMeetTheirTargets() {
    for (const Task& task : tasksWithOneAnswer()) {
      const Check check =
          Check::of(*loadPolicy(task.name).policy, episodeScene(task, 11), {.pairs = CheckOptions::kThoroughPairs});
      QVERIFY2(check.verdict == SymmetryVerdict::Approximate, check.summary().c_str());
      QCOMPARE(check.lattice.count(Footing::Lattice), 24);
      QCOMPARE(check.pairs.count(Footing::Resampled), 100);
      QCOMPARE_LE(check.latticeError, 1e-4);
      QCOMPARE_LE(check.pairs.fieldError(0.95), 0.05);
      QVERIFY(check.pairs.gap(0.5, &ActionGap::raw).within({0.002, radians(2)}));
      QVERIFY(check.pairs.gap(0.95, &ActionGap::raw).within({0.010, radians(10)}));
      QCOMPARE(check.throughCameras.count(Footing::Cameras), countOf(check.throughCameras.trials));
      for (const Trial& trial : check.pairs.trials)
        QVERIFY(!trial.outcome.g1.linear().isApprox(trial.outcome.g2.linear()));
      for (const StageError& stage : check.diagnosis.stages) QCOMPARE_LT(stage.error, 1e-4);
      QCOMPARE(check.diagnosis.stages.size(), 8);
    }
  }

  void plantedFaultsAreTraced_data() {
    QTest::addColumn<QString>("fault");
    QTest::addColumn<QString>("task");
    QTest::addColumn<QString>("stage");
    QTest::newRow("axes") << "axes" << "gear-insertion" << "pick field";
    QTest::newRow("convention") << "convention" << "place-cups" << "pick field";
    QTest::newRow("world-frame") << "world-frame" << "gear-insertion" << "pick encoder";
  }

  void plantedFaultsAreTraced() {
    QFETCH(const QString, fault);
    QFETCH(const QString, task);
    QFETCH(const QString, stage);
    const auto policy = loadPolicy(task.toStdString(), {}, faultNamed(fault.toStdString())).policy;
    const Check check =
        Check::of(*policy, episodeScene(taskNamed(task.toStdString()), 12), {.pairs = 1, .ignoreBorder = true});
    QCOMPARE(check.verdict, SymmetryVerdict::Broken);
    QCOMPARE_GT(check.latticeError, 0.1);
    QCOMPARE(check.diagnosis.stage.c_str(), stage);
    QCOMPARE(nameOf(check.diagnosis.finding.cause), fault);
    QCOMPARE(check.worst().first, &check.lattice);
    if (fault == "axes") VERIFY_CONTAINS(QString::fromStdString(check.summary()), "(-z,-y,x)");
  }

  void aFrameOfThePointsIsExact() {
    const Check check =
        checkOf(FormulaPolicy::ofPoses([](const Cloud& cloud) { return std::vector{frameOfColors(cloud)}; }));
    QCOMPARE(check.verdict, SymmetryVerdict::Exact);
    QVERIFY(std::isnan(check.latticeError));
    // With no grid to fit, it is given all of a scene that no cube in the workspace holds.
    Scene wide = threeLumps();
    wide.objects.push_back(wide.objects.front());
    wide.objects.back().pose = poseOf({-0.35, 0.4, 0});
    QCOMPARE(Check::of(FormulaPolicy::ofPoses([](const Cloud& cloud) { return std::vector{frameOfColors(cloud)}; }),
                       wide, {.pairs = 1})
                 .lattice.shareExcluded,
             0.0);
  }

  void theGapIsTheDistanceThatTheFormulaGives() {
    // Lifted by 10 mm in the world, it is off by the chord that z sweeps.
    const auto lifted = [](const Cloud& cloud) {
      Action action = frameOfColors(cloud);
      action.position.z() += 0.01;
      return std::vector{action};
    };
    const Check check = checkOf(FormulaPolicy::ofPoses(lifted));
    QCOMPARE(check.verdict, SymmetryVerdict::Broken);
    for (const Trial& trial : check.pairs.trials) {
      QCOMPARE_LT(
          std::abs(trial.outcome.pick.fair.metres - 0.01 * (trial.outcome.g1.linear().col(2) - Point::UnitZ()).norm()),
          1e-9);
    }
    const Check planar = checkOf(FormulaPolicy::ofPoses(lifted, RotationGroup::so2()));
    QCOMPARE(planar.verdict, SymmetryVerdict::Exact);
    QCOMPARE(planar.lattice.trials.size(), 4);
  }

  void aJumpIsAllowedOnlyBetweenEqualModes() {
    // Of two grasps half a turn apart, it prefers the one that points along the world's x.
    const auto preferring = [](double nats) {
      return FormulaPolicy::ofPoses([nats](const Cloud& cloud) {
        std::vector twins(2, frameOfColors(cloud));
        twins[1].rotation *= turnZ(kPi);
        for (Action& twin : twins) twin.score = twin.rotation(0, 0) > 0 ? nats : 0;
        return twins;
      });
    };
    const Check equal = checkOf(preferring(1e-3));
    QVERIFY(equal.passed());
    QCOMPARE_GT(equal.pairs.jumps(), 3);
    QCOMPARE_GT(degrees(equal.pairs.gap(1, &ActionGap::raw).radians), 179.0);
    const Check unequal = checkOf(preferring(2));
    QCOMPARE(unequal.verdict, SymmetryVerdict::Broken);
    QCOMPARE(unequal.pairs.jumps(), 0);
  }

  void theCubesSymmetryAloneIsNamed() {
    const Check check = checkOf(FormulaPolicy::ofPoses([](const Cloud& cloud) {
      Action action = frameOfColors(cloud);
      action.rotation = snappedToLattice(action.pose(), Point::Zero(), {}, RotationGroup::so3()).linear();
      return std::vector{action};
    }));
    QCOMPARE(check.diagnosis.finding.cause, Cause::CubeOnly);
  }

  void randomnessIsNamed() {
    const auto random = std::make_shared<Random>(1);
    const Check check = checkOf(FormulaPolicy::ofPoses(
        [random](const Cloud& cloud) { return std::vector{Action{meanOfColor(cloud, 0), random->rotation()}}; }));
    QCOMPARE(check.diagnosis.finding.cause, Cause::Randomness);
  }

  void aFlatOrEmptyFieldNeverPasses() {
    const Lattice grid{{0, 0, 0.2}, {12, 12, 12}, 0.04};
    for (const float level : {0.0F, 3.0F}) {
      Rows<float> constant = Rows<float>::Zero(grid.cellCount(), 10);
      constant.col(0).setConstant(level);
      const FormulaPolicy flat(
          [&](const Observation&) { return std::make_shared<StoredField>(RotationGroup::so3(), grid, constant); });
      const Check check = checkOf(flat);
      QCOMPARE(check.verdict, SymmetryVerdict::Inconclusive);
      QVERIFY(!check.passed());
      VERIFY_CONTAINS(QString::fromStdString(check.summary()), "flat");
    }
    QCOMPARE(Check::of(*loadPolicy("place-cups").policy, {}, {}).verdict, SymmetryVerdict::Inconclusive);
  }

  void aFieldThatIgnoresItsInputFails() {
    // A round bump in the middle of the grid follows every lattice rotation.
    const Lattice grid{{0, 0, 0.2}, {21, 21, 21}, 0.02};
    Rows<float> bump(grid.cellCount(), 1);
    for (int cell = 0; cell < grid.cellCount(); ++cell) {
      bump(cell, 0) =
          static_cast<float>(20 * std::exp(-(grid.centreOf(grid.cellOf(cell)) - grid.centre).squaredNorm() / 4e-4));
    }
    const Check check = checkOf(FormulaPolicy(
        [&](const Observation&) { return std::make_shared<StoredField>(RotationGroup::so3(), grid, bump); }));
    QCOMPARE_LT(check.latticeError, 1e-6);
    QCOMPARE(check.verdict, SymmetryVerdict::Broken);
    QCOMPARE(check.diagnosis.finding.cause, Cause::Position);
  }

  void cancelStopsItAtTheNextTrial() {
    std::stop_source source;
    int runs = 0;
    const Progress stopAtThree = [&](int done, int) {
      runs = done;
      if (done == 3) source.request_stop();
    };
    QVERIFY_THROWS_EXCEPTION(
        Cancelled, Check::of(*loadPolicy("place-cups").policy, showcaseScene(taskNamed("place-cups")), {}, stopAtThree,
                             source.get_token()));
    QCOMPARE(runs, 3);
  }
};

const bool kCheckTestRegistered = registerSuite<CheckTest>(__FILE__);

}  // namespace fourtran

#include "check_test.moc"
