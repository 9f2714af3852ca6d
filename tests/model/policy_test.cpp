#include "app/sources.h"
#include "model/field/search.h"
#include "model/policy/fourier_transporter.h"
#include "model/tasks/catalogue.h"
#include "model/tasks/evaluation.h"
#include "tests/support/planted.h"
#include "tests/support/suite.h"

namespace fourtran {

class PolicyTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void bundledCheckpointsSolveTheirTasks() {
    for (const Task& task : bundledTasks()) {
      if (task.planar) continue;
      QVERIFY(loadCheckpoint(task.name).command.starts_with("fourtran train --task " + task.name + " --demos 10 "));
      const auto trained = loadPolicy(task.name).policy;
      const auto untrained = makeFourierTransporter(untrainedCheckpoint({}, 0));
      std::vector<Rollout> rollouts;
      for (int seed = 300; seed < 310; ++seed)
        rollouts.push_back(rollOut(task, episodeScene(task, seed), seed, *trained));
      const Score score = Score::of(rollouts);
      QVERIFY2(score.placeError.within({0.002, radians(2)}), task.name.c_str());
      // The gear jams in its pocket if it is half a degree off.
      QCOMPARE_GE(score.successes, task.name == "gear-insertion" ? 3 : 9);
      QVERIFY(!rollOut(task, episodeScene(task, 300), 300, *untrained).success());
    }
  }

  void aCheckpointOfTheFirstFormatStillSolvesItsTask() {
    const Task& task = taskNamed("place-cups");
    const auto policy = loadPolicy(testData("checkpoint_v1.safetensors")).policy;
    const Verdict verdict = rollOut(task, episodeScene(task, 300), 300, *policy).verdicts.front();
    QVERIFY(verdict.success() && verdict.place.within({0.004, radians(4)}));
  }

  void aHandInTheTableIsAvoided() {
    const Scene scene = episodeScene(taskNamed("stack-blocks"), 300);
    const auto percept = loadPolicy("stack-blocks").policy->perceive(observe(scene), {});
    const Pose middle = scene.objects[0].pose * poseOf({0, 0, 0.025});
    QVERIFY(!percept->avoids(middle * poseOf(Point::Zero(), pointingDown())));
    QVERIFY(percept->avoids(middle * poseOf(Point::Zero(), turnX(kPi / 2))));
  }

  void anAvoidedPickGivesWayOnlyToOneThatIsAboutAsLikely() {
    struct Wary final : Percept {
      std::shared_ptr<const ActionField> field;
      std::shared_ptr<const ActionField> pickField() const override { return field; }
      std::shared_ptr<const ActionField> placeField(const Pose& /*pick*/) const override { return nullptr; }
      std::string whyNoPlace() const override { return {}; }
      std::vector<StageOutline> stages() const override { return {}; }
      Stage stage(int /*index*/, const Pose& /*pick*/) const override { return {}; }
      bool avoids(const Pose& pick) const override { return pick.translation().y() > 0; }
    };
    for (const double second : {27.0, 15.0}) {
      const auto percept = std::make_shared<Wary>();
      percept->field = std::make_shared<PlantedField>(
          RotationGroup::so3(), std::vector<Action>{{{0, 0.06, 0}, turnZ(1), 30}, {{0, -0.06, 0}, turnX(2), second}});
      QCOMPARE(decide(percept).pick.position().y() < 0, second > 24);
    }
  }

  void searchReachesTheExhaustiveOptimum() {
    Decision decision = decide(*loadPolicy("place-cups").policy, observe(episodeScene(taskNamed("place-cups"), 300)));
    QVERIFY(!searchMissed(decision));
    // The check can fail: the runner-up is a miss.
    decision.pick.peaks = {{.score = decision.pick.best().score - 1}};
    QVERIFY(searchMissed(decision));
  }

  void heatMatchesAConvergedMarginalOfTheCoarseLevel() {
    // A cube's 24 narrow peaks each hold little, which does not mean that a grid resolves them.
    for (const char* name : {"place-cups", "gear-insertion", "stack-blocks"}) {
      const Decision decision = decide(*loadPolicy(name).policy, observe(episodeScene(taskNamed(name), 301)));
      for (const Choice* choice : {&decision.pick, &*decision.place}) {
        const Lattice& lattice = choice->heat.lattice;
        QCOMPARE(lattice.spacing, 2 * Lattice::standard().spacing);
        // Every cell, with no regard for the support: coarsely, and on 18,513 Gauss-Legendre nodes where it matters.
        const std::vector<Point> centres = lattice.centresOf(choice->field->ActionField::support(Level::Coarse));
        const auto rough = choice->field->summarise(Level::Coarse, centres, 3);
        const float top = std::ranges::max(rough, {}, &RotationSummary::logMarginal).logMarginal;
        const RotationGrid nodes = RotationGrid::exactTo(32);
        const Eigen::ArrayXd weights = Eigen::ArrayXd::NullaryExpr(
            nodes.size(), [&](Eigen::Index node) { return nodes.weight(static_cast<int>(node)); });
        Eigen::ArrayXd mass(lattice.cellCount());
        for (int cell = 0; cell < mass.size(); ++cell) {
          mass[cell] = std::exp(static_cast<double>(rough[cell].logMarginal));
          if (rough[cell].logMarginal < top - 8) continue;
          const Rows<float> scores = choice->field->scores(Level::Coarse, {&centres[cell], 1}, nodes.rotations());
          mass[cell] = (weights * scores.row(0).transpose().array().cast<double>().exp()).sum();
        }
        const Eigen::ArrayXd heat =
            Eigen::ArrayXf::Map(choice->heat.logProbability.data(), mass.size()).cast<double>().exp();
        const double misplaced = (heat - mass / mass.sum()).abs().sum() / 2;
        qInfo("total variation: %.2g", misplaced);
        QCOMPARE_LT(misplaced, 0.005);
      }
    }
  }

  void theDraftChangesNeitherTheActionNorAnyCellThatIsRead() {
    for (const Task& task : tasksWithOneAnswer()) {
      const Decision decision = decide(*loadPolicy(task.name).policy, observe(episodeScene(task, 303)));
      for (const Choice* choice : {&decision.pick, &*decision.place}) {
        const ActionField& field = *choice->field;
        const Heat cold = computeHeat(field, Level::Coarse, 2 * field.heatSide());
        const std::vector<int> cells = field.support(Level::Coarse);
        QCOMPARE_GT(std::ranges::count(choice->heat.drafted, true), countOf(cells) / 2);
        const auto worstOf = [&](const std::vector<float>& logs) {
          return std::ranges::max(std::views::zip_transform([](float a, float b) { return std::abs(a - b); }, logs,
                                                            gather(cold.logProbability, cells)));
        };
        const float read = worstOf(logProbabilitiesOf(field, choice->heat, cells));
        qInfo("worst cell: %.2g nat", read);
        QCOMPARE_LT(read, 0.05);
        QCOMPARE_GT(worstOf(gather(choice->heat.logProbability, cells)), 0.1);
        VERIFY_POSE_NEAR(choice->best().pose(), search(field, cold).front().pose(), 0.3, 0.3);
      }
    }
  }

  void pickFollowsATurningObjectWithoutJumping() {
    for (const Task& task : tasksWithOneAnswer()) {
      const auto policy = loadPolicy(task.name).policy;
      Scene scene = episodeScene(task, 302);
      SceneObject& object = scene.objects[kPickedObject];
      std::optional<Pose> previous;
      for (int step = 0; step <= 36; ++step) {
        const Pose grasp = object.pose.inverse() * decide(*policy, observe(scene)).pick.gripper();
        VERIFY_POSE_NEAR(grasp, previous.value_or(grasp), 6.0, 10.0);
        previous = grasp;
        object.pose = turnAbout(object.centre(), turnZ(radians(10))) * object.pose;
      }
    }
  }

  void orderOfPointsDoesNotMatter() {
    const auto policy = loadPolicy("place-cups").policy;
    Scene scene = episodeScene(taskNamed("place-cups"), 303);
    scene.sensing = Sensing::Whole;
    const Decision first = decide(*policy, observe(scene));
    std::ranges::reverse(scene.objects);
    VERIFY_POSE_NEAR(decide(*policy, observe(scene)).place->gripper(), first.place->gripper(), 0.2, 0.2);
  }

  void emptyAndLoneScenesAreAnsweredPlainly() {
    const auto policy = loadPolicy("place-cups").policy;
    Scene scene = episodeScene(taskNamed("place-cups"), 303);
    scene.sensing = Sensing::Whole;
    scene.objects.resize(1);
    QVERIFY(!decide(*policy, observe(scene)).place);
    VERIFY_CONTAINS(refusalOf([&] { decide(*policy, observe({})); }), "nothing to pick");
    const std::stop_source stop;
    stop.request_stop();
    QVERIFY_THROWS_EXCEPTION(Cancelled, decide(*policy, observe(scene), stop.get_token()));
  }
};

const bool kPolicyTestRegistered = registerSuite<PolicyTest>(__FILE__);

}  // namespace fourtran

#include "policy_test.moc"
