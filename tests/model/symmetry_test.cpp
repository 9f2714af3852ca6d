#include "app/sources.h"
#include "model/policy/decision.h"
#include "model/policy/fourier_transporter.h"
#include "model/policy/sampled_lift.h"
#include "model/tasks/catalogue.h"
#include "tests/support/suite.h"

namespace fourtran {

/// Every check here runs the network again on the transformed input.
class SymmetryTest : public QObject {
  Q_OBJECT

  static constexpr double kLatticeTolerance = 1e-4;

  /// Cells' centres around a peak, and as many from anywhere that the field is not zero.
  static std::vector<Point> probesOf(const Choice& choice, Level level) {
    const Lattice lattice = choice.field->lattice(level);
    const std::vector<int> support = choice.field->support(level);
    Random random(6);
    std::vector<Point> probes;
    for (int probe = 0; probe < 100; ++probe) {
      probes.push_back(lattice.centreOf(lattice.nearestCell(choice.best().position + random.normalVector(0.02))));
      probes.push_back(lattice.centreOf(lattice.cellOf(support[random.below(countOf(support))])));
    }
    return probes;
  }

  /// How far `moved` is from F'(motion · x) = D(motion) F(x) D(right)ᵀ, relatively, on the worse level.
  static double lawError(const Choice& reference, const ActionField& moved, const Pose& motion, const Rotation& right) {
    double worst = 0;
    for (const Level level : kLevels) {
      std::vector<Point> probes = probesOf(reference, level);
      Rows<double> expected =
          dynamic_cast<const FourierField&>(*reference.field).coefficients(level, probes).cast<double>();
      for (auto row : expected.rowwise()) row = moved.group().translated(row, motion.linear(), right.transpose());
      // By the moved field's own cells, so that a lattice that did not turn along would show.
      const Lattice lattice = moved.lattice(level);
      for (Point& probe : probes) probe = lattice.centreOf(lattice.nearestCell(motion * probe));
      worst = std::max(
          worst,
          relativeGap(dynamic_cast<const FourierField&>(moved).coefficients(level, probes).cast<double>(), expected));
    }
    return worst;
  }

  /// The picked object and the target alone, whole, in free space, and too far apart to see each other.
  static Scene isolatedPair(const Task& task, const Pose& objectMotion = Pose::Identity(),
                            const Pose& targetMotion = Pose::Identity()) {
    Scene scene = episodeScene(task, 3);
    scene.objects.resize(2);
    scene.sensing = Sensing::Whole;
    scene.lattice.size = {96, 128, 96};
    for (const int index : {kPickedObject, kTargetObject}) {
      SceneObject& object = scene.objects[index];
      object.pose.pretranslate(homeOf(index) - object.centre());
      object.pose = (index == kPickedObject ? objectMotion : targetMotion) * object.pose;
    }
    return scene;
  }

  /// A corner of coarse cells, so that a turn of the cube about it maps both levels' cells to cells.
  static Point homeOf(int object) {
    return Lattice::standard().centre + Point(0, object == kPickedObject ? -24 : 24, 0) * Lattice::standard().spacing;
  }

  static void addPolicies() {
    QTest::addColumn<QString>("task");
    QTest::addColumn<bool>("trained");
    QTest::newRow("place-cups") << "place-cups" << true;
    QTest::newRow("gear-insertion") << "gear-insertion" << true;
    QTest::newRow("untrained") << "place-cups" << false;
  }

  static std::pair<const Task&, std::shared_ptr<const Policy>> fetchPolicy() {
    QFETCH(const QString, task);
    QFETCH(const bool, trained);
    return {taskNamed(task.toStdString()),
            trained ? loadPolicy(task.toStdString()).policy : makeFourierTransporter(untrainedCheckpoint({}, 1))};
  }

 private Q_SLOTS:
  void fieldsFollowAllRotationsOfTheCube_data() { addPolicies(); }

  void fieldsFollowAllRotationsOfTheCube() {
    const auto [task, policy] = fetchPolicy();
    const Observation observation = observe(episodeScene(task, 2));
    const Decision reference = decide(*policy, observation);
    double worst = 0;
    for (const Rotation& rotation : cubeRotations()) {
      const Pose motion = poseOf({0.3, -0.1, 0.2}, rotation);
      const auto percept = policy->perceive(observation.moved(motion), {});
      worst = std::max(
          {worst, lawError(reference.pick, *percept->pickField(), motion, Rotation::Identity()),
           lawError(*reference.place, *percept->placeField(motion * reference.pick.gripper()), motion, rotation)});
    }
    qInfo("largest relative error: %.2g", worst);
    QCOMPARE_LT(worst, kLatticeTolerance);
    // The measure can fail: a field that did not turn is far off.
    QCOMPARE_GT(lawError(reference.pick, *reference.pick.field,
                         turnAbout(reference.pick.best().position, cubeRotations()[1]), Rotation::Identity()),
                0.3);
  }

  void placeFieldFollowsObjectAndTargetIndependently_data() { addPolicies(); }

  void placeFieldFollowsObjectAndTargetIndependently() {
    const auto [task, policy] = fetchPolicy();
    const Scene scene = isolatedPair(task);
    const Pose pick = scene.objects[kPickedObject].pose * task.preferredGrasp();
    const Choice reference{.field = policy->perceive(observe(scene), {})->placeField(pick),
                           .peaks = {{homeOf(kTargetObject)}}};
    Random random(7);
    double worst = 0;
    for (int pair = 0; pair < 12; ++pair) {
      const Pose g1 = turnAbout(homeOf(kPickedObject), cubeRotations()[random.below(24)]);
      const Pose g2 = turnAbout(homeOf(kTargetObject), cubeRotations()[random.below(24)]);
      const auto field = policy->perceive(observe(isolatedPair(task, g1, g2)), {})->placeField(g1 * pick);
      worst = std::max(worst, lawError(reference, *field, g2, g1.linear()));
    }
    qInfo("largest relative error: %.2g", worst);
    QCOMPARE_LT(worst, kLatticeTolerance);
  }

  void actionsObeyThePlaceLawUnderAnyRotations() {
    for (const Task& task : tasksWithOneAnswer()) {
      const auto policy = loadPolicy(task.name).policy;
      const Decision reference = decide(*policy, observe(isolatedPair(task)));
      Random random(8);
      for (int pair = 0; pair < 8; ++pair) {
        const Pose g1 = poseOf(random.normalVector(0.01)) * turnAbout(homeOf(kPickedObject), random.rotation());
        const Pose g2 = poseOf(random.normalVector(0.01)) * turnAbout(homeOf(kTargetObject), random.rotation());
        const Decision turned = decide(*policy, observe(isolatedPair(task, g1, g2)));
        const Pose object = g1 * poseOf(homeOf(kPickedObject));
        VERIFY_POSE_NEAR(turned.motion() * object, g2 * reference.motion() * g1.inverse() * object, 4.0, 4.0);
        VERIFY_POSE_NEAR(turned.pick.gripper(), g1 * reference.pick.gripper(), 4.0, 5.0);
        VERIFY_POSE_NEAR(turned.place->gripper(), g2 * reference.place->gripper(), 4.0, 5.0);
      }
    }
  }

  void stagesAreInvariant() {
    const auto policy = loadPolicy("place-cups").policy;
    const Observation observation = observe(episodeScene(taskNamed("place-cups"), 2));
    const Pose pick = decide(*policy, observation).pick.gripper();
    const Pose motion = poseOf(Point::Zero(), cubeRotations()[13]);
    const auto before = policy->perceive(observation, {});
    const auto after = policy->perceive(observation.moved(motion), {});
    // Sums, since the sites come in another order.
    for (int stage = 0; stage < 4; ++stage) {
      QVERIFY(!after->stage(stage, motion * pick).blockDegrees.empty());
      QCOMPARE_LT(relativeGap(after->stage(stage, motion * pick).values.colwise().sum().eval(),
                              before->stage(stage, pick).values.colwise().sum().eval()),
                  kLatticeTolerance);
    }
  }

  void closedFormLiftEqualsTheSampledOne() {
    const Decision decision =
        decide(*loadPolicy("place-cups").policy, observe(episodeScene(taskNamed("place-cups"), 2)));
    for (const Choice* choice : {&decision.pick, &*decision.place}) {
      const auto& field = dynamic_cast<const CorrelationField&>(*choice->field);
      const Point position = choice->best().position;
      for (const Level level : kLevels) {
        const auto errorOn = [&](const RotationGrid& copies) {
          return relativeGap(correlateBySampledLift(field, level, position, copies),
                             field.coefficients(level, {&position, 1}).row(0).cast<double>().transpose());
        };
        const double exact = errorOn(RotationGrid::exactTo(2 * field.degree(level)));
        qInfo("relative error: %.2g", exact);
        QCOMPARE_LT(exact, 1e-5);
        // On equal-volume grids, as the paper samples, the closed form is the limit.
        QCOMPARE_LT(errorOn(RotationGrid::equalVolume(4)), errorOn(RotationGrid::equalVolume(2)) / 2);
      }
    }
  }
};

const bool kSymmetryTestRegistered = registerSuite<SymmetryTest>(__FILE__);

}  // namespace fourtran

#include "symmetry_test.moc"
