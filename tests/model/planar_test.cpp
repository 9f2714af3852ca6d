#include <set>

#include "app/policies.h"
#include "model/base/statistics.h"
#include "model/policy/correlation.h"
#include "model/policy/fourier_transporter.h"
#include "model/policy/sampled_lift.h"
#include "model/scene/height_map.h"
#include "model/symmetry/check.h"
#include "model/tasks/bundled/kit_shapes.h"
#include "model/tasks/catalogue.h"
#include "model/tasks/evaluation.h"
#include "model/tasks/outline.h"
#include "model/train/trainer.h"
#include "tests/support/suite.h"

namespace fourtran {

/// The planar Fourier Transporter: its harmonics, height maps, tasks and checkpoints.
class PlanarTest : public QObject {
  Q_OBJECT

  const RotationGroup& so2_ = RotationGroup::so2();
  const Task& insertion_ = taskNamed("block-insertion");
  const Task& kits_ = taskNamed("assembling-kits");

  static std::string shapeOf(const SceneObject& object) { return std::get<BuiltInShape>(object.source).name; }

  static Score scoreOf(const Task& task, const Policy& policy, int episodes) {
    std::vector<Rollout> rollouts;
    for (int seed = 300; seed < 300 + episodes; ++seed)
      rollouts.push_back(rollOut(task, episodeScene(task, seed), seed, policy));
    return Score::of(rollouts);
  }

 private Q_SLOTS:
  void circularHarmonicsTurnByTheirMatrices() {
    // sin φ, cos φ, sin 2φ and cos 2φ at 30°.
    const Eigen::Vector<double, 5> known(std::sqrt(0.5), 0.5, std::sqrt(0.75), std::sqrt(0.75), 0.5);
    QCOMPARE_LT(largestGap(std::sqrt(kPi) * so2_.harmonics(turnZ(radians(30)).col(0), 2), known), 1e-12);
    Random random(1);
    for (const double angle : {0.0, 1e-5, 1.0, kPi}) {
      const Point point = so2_.shiftPart(random.normalVector()).normalized();
      QCOMPARE_LT(largestGap(so2_.harmonicTurn(turnZ(angle), 16) * so2_.harmonics(point, 16),
                             so2_.harmonics(turnZ(angle) * point, 16)),
                  1e-12);
    }
  }

  void closedFormLiftEqualsTheSampledOne() {
    const Decision decision = decide(*loadPolicy(kits_.name).policy, observe(episodeScene(kits_, 300)));
    for (const Choice* choice : {&decision.pick, &*decision.place}) {
      const auto& field = dynamic_cast<const CorrelationField&>(*choice->field);
      const Point position = choice->best().position;
      for (const Level level : kLevels) {
        QCOMPARE_LT(relativeGap(correlateBySampledLift(field, level, position, so2_.exactGrid(2 * field.degree(level))),
                                field.coefficients(level, {&position, 1}).row(0).cast<double>().transpose()),
                    1e-4);
      }
    }
  }

  void aHeightMapHasTheBlocksAreaAndHeightHoweverItIsSensed() {
    Scene scene = episodeScene(insertion_, 1);
    QCOMPARE(observe(scene).cloud().size(), 320 * 160);
    scene.objects.resize(1);
    for (const Sensing sensing : {Sensing::TopDown, Sensing::Whole}) {
      scene.sensing = sensing;
      const Voxels pixels = pixelise(observe(scene), kPixelMetres);
      QCOMPARE(pixels.lattice.size, Cell(160, 320, 1));
      // Two bars of 80 x 30 mm. A whole surface also reaches into the pixels along its edge.
      QCOMPARE_LT(std::abs(pixels.size() * kPixelMetres * kPixelMetres / 0.0039 - 1),
                  sensing == Sensing::TopDown ? 0.03 : 0.17);
      QCOMPARE_LT(std::abs(median({pixels.heights.begin(), pixels.heights.end()}) - 0.04), 3e-4);
      QCOMPARE_GT(quantile({pixels.heights.begin(), pixels.heights.end()}, 0.05), 0.035);
      QCOMPARE_LT((centroidOf(pixels.centroids) - scene.objects[0].pose.translation()).norm(), 0.001);
    }
  }

  void whatIsSeenFromAboveDoesNotDependOnAnyGrid() {
    const Cloud whole = makeShape({"mug", Color::Ones()})->surface();
    const Pose motion = poseOf({0.0123, -0.4, 0.1}, turnZ(0.7));
    Cloud moved;
    moved.append(whole, motion);
    const Cloud seen = seenFromAbove(whole, kPixelMetres);
    QCOMPARE_LT(seen.size(), whole.size() / 4);
    QCOMPARE_LT((centroidOf(seenFromAbove(moved, kPixelMetres).points) - motion * centroidOf(seen.points)).norm(),
                1e-12);
  }

  void aFaceWithHolesHasTheirArea() {
    const Loop ell = outlineOf({{0, 0}, {80, 0}, {80, 30}, {30, 30}, {30, 80}, {0, 80}});
    const Mesh face = Loft()
                          .face({posedLoop(widened(ell, 0.01), poseOf(Point::Zero(), turnZ(1))),
                                 posedLoop(ell, poseOf(Point::Zero(), turnZ(1)))},
                                Color::Ones())
                          .mesh();
    double area = 0;
    for (int triangle = 0; triangle < countOf(face.triangles); ++triangle) area += face.areaOf(triangle);
    QCOMPARE_LT(std::abs(area - (0.0075 - 0.0039)), 1e-9);
  }

  void trialsHaveOnlyShapesThatNoDemonstrationHas() {
    std::array<std::set<std::string>, 2> shapes;
    Random random(2);
    for (int draw = 0; draw < 30; ++draw) {
      for (const Purpose purpose : {Purpose::Demonstration, Purpose::Trial}) {
        for (const SceneObject& object : drawScene(kits_, Attitude::Upright, random, purpose).objects) {
          if (shapeOf(object).starts_with("piece")) shapes.at(static_cast<int>(purpose)).insert(shapeOf(object));
        }
      }
    }
    QCOMPARE(shapes[0].size(), 14);
    QCOMPARE(shapes[1].size(), 6);
    shapes[0].merge(shapes[1]);
    QCOMPARE(shapes[0].size(), 20);
    VERIFY_CONTAINS(refusalOf([] { makeShape({"kit:star@30,tee", Color::Ones()}); }), "whole degrees");
    VERIFY_CONTAINS(refusalOf([&] { episodeScene(kits_, 0, Attitude::Tumbled); }), "cannot be tumbled");
  }

  void everyPieceFitsItsHoleAndNoOther() {
    for (const KitShape& hole : kitShapes()) {
      const Solid board(makeShape({"kit:" + hole.name + "@0", Color::Ones()})->meshes());
      const auto fitsAt = [&](const KitShape& shape, double angle) {
        return !board.crosses(Solid(makeShape({"piece:" + shape.name, Color::Ones()})->meshes()),
                              poseOf({-0.092, 0.048, 0.01}, turnZ(angle)));
      };
      QVERIFY2(fitsAt(hole, 0) && fitsAt(hole, 2 * kPi / hole.folds) && !fitsAt(hole, kPi / hole.folds),
               hole.name.c_str());
      QVERIFY2(std::ranges::count_if(kitShapes(), [&](const KitShape& shape) { return fitsAt(shape, 0); }) == 1,
               hole.name.c_str());
    }
  }

  void nearMissesFail() {
    Random random(3);
    const Episode episode(insertion_, episodeScene(insertion_, 4));
    const PickAndPlace right = episode.expertAction(random);
    const Point centre = right.place * right.pick.inverse() * episode.scene().objects[0].centre();
    const auto succeeds = [&](const Pose& error) { return episode.judge({right.pick, error * right.place}).success(); };
    QVERIFY(succeeds(poseOf({0.0099, 0, 0.02})) && succeeds(turnAbout(centre, turnZ(radians(14.9)))));
    QVERIFY(!succeeds(poseOf({0, 0.0101, 0})) && !succeeds(turnAbout(centre, turnZ(radians(-15.1)))));
    const Pose beside = poseOf({0, 0.016, 0});
    const auto picksAt = [&](const Pose& offset) {
      return episode.judge({right.pick * offset, right.place * offset}).success();
    };
    QVERIFY(picksAt(poseOf({0, 0.014, 0})) && !picksAt(beside));
  }

  void aKitGoesOnAfterAMissAndCountsWhatEndsInPlace() {
    Random random(5);
    const Scene scene = episodeScene(kits_, 6);
    const auto rolledOut = [&](const std::function<void(int, PickAndPlace&)>& spoil) {
      return rollOut(kits_, scene, 6, [&, step = 0](const Episode& episode) mutable {
        PickAndPlace action = episode.expertAction(random);
        spoil(step++, action);
        return action;
      });
    };
    QVERIFY(rolledOut([](int, PickAndPlace&) {}).success());
    const Rollout missed = rolledOut(
        [](int step, PickAndPlace& action) { action.place.pretranslate(Point(step == 1 ? 0.011 : 0.006, 0, 0)); });
    const Score score = Score::of({&missed, 1});
    QCOMPARE(std::tuple(missed.tellingStep(), score.successes, score.closeSuccesses, score.trials),
             std::tuple(1, 4, 0, 5));
    // The last step takes the first piece out again.
    PickAndPlace first;
    const Rollout undone = rolledOut([&](int step, PickAndPlace& action) {
      if (step == 0) first = action;
      if (step == 4) action = {first.place, first.pick};
    });
    QCOMPARE(undone.successes.size(), 3);
  }

  void bundledCheckpointsSolveTheirTasks() {
    QVERIFY(loadCheckpoint(insertion_.name).command.starts_with("fourtran train --task block-insertion --demos 1 "));
    QVERIFY(loadCheckpoint(kits_.name).command.starts_with("fourtran train --task assembling-kits --demos 10 "));
    QCOMPARE(scoreOf(insertion_, *loadPolicy(insertion_.name).policy, 10).closeSuccesses, 10);
    QCOMPARE_GE(scoreOf(kits_, *loadPolicy(kits_.name).policy, 5).successes, 23);
    QCOMPARE(scoreOf(insertion_, *makeFourierTransporter(untrainedCheckpoint(Architecture::planar(), 0)), 2).successes,
             0);
  }

  void theHeldShapeDecidesTheHoleAndTheGripperComesToRest() {
    const Scene scene = showcaseScene(kits_);
    const Decision decision = decide(*loadPolicy(kits_.name).policy, observe(scene));
    const Episode episode(kits_, scene);
    for (const int piece : {0, 2, 3, 4, 5}) {
      // The same grasp for all, so that it tells the place nothing.
      const PickAndPlace action =
          posesOf(withPick(decision, poseOf(scene.objects[piece].pose * Point(0, 0, 0.02), pointingDown())));
      QVERIFY2(episode.judge(action).success(), shapeOf(scene.objects[piece]).c_str());
      QCOMPARE_LT(std::abs(action.place.translation().z() - 0.029), 0.001);
    }
    QCOMPARE_LT(std::abs(decision.pick.gripper().translation().z() - 0.02), 0.0015);
  }

  void bundledCheckpointsPassTheCheckAndPlantedFaultsDoNot() {
    for (const Task* task : {&insertion_, &kits_}) {
      const Check check = Check::of(*loadPolicy(task->name).policy, episodeScene(*task, 11), {});
      QVERIFY2(check.passed(), check.summary().c_str());
      QCOMPARE(check.lattice.count(Footing::Lattice), 4);
      QCOMPARE_LE(check.latticeError, 1e-4);
      QVERIFY(check.pairs.judged() == 20 && check.pairs.gap(0.5).within({0.001, radians(1)}));
    }
    for (const auto& [fault, cause] : {std::pair(Fault::Axes, Cause::Convention),
                                       {Fault::Convention, Cause::Convention},
                                       {Fault::WorldFrame, Cause::WorldFrame}}) {
      const Check check =
          Check::of(*loadPolicy(insertion_.name, {}, fault).policy, episodeScene(insertion_, 11), {.pairs = 2});
      QVERIFY2(check.verdict == SymmetryVerdict::Broken && check.diagnosis.finding.cause == cause,
               check.summary().c_str());
    }
  }

  void oneDemonstrationAndBriefTrainingSolveUnseenScenes() {
    Trainer trainer(demonstrate(insertion_, 1, 1, std::array{Sensing::TopDown}),
                    {.steps = 300, .seed = 1, .architecture = Architecture::planar()});
    trainer.advance(300);
    QCOMPARE(scoreOf(insertion_, *makeFourierTransporter(trainer.checkpoint()), 10).successes, 10);
    VERIFY_CONTAINS(refusalOf([] {
                      Trainer(demonstrate(taskNamed("stack-wine"), 1, 1, std::array{Sensing::TopDown}),
                              Recipe::of(Architecture::planar()))
                          .advance(0);
                    }),
                    "leans by");
  }
};

const bool kPlanarTestRegistered = registerSuite<PlanarTest>(__FILE__);

}  // namespace fourtran

#include "planar_test.moc"
